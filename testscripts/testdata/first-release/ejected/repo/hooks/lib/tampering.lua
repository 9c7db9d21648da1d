---How escalation-gate keeps an agent from deciding, altering or losing an entry.
local tampering = {}

local ALTERS = [[
%s: you may add a pending entry, but only a person may decide, alter or delete one.
This change is refused, as %s.]]

local DISCARDS = [[
%s:%d: %s is pending and not committed, so this command could discard it.
Commit that file on its own first.]]

---@param path string
---@return boolean
local function is_uncommitted(path)
  for _, modified in ipairs(git.modified()) do
    if modified == path then
      return true
    end
  end
  return false
end

---Denies an edit to an ESCALATIONS.md that does more than add a pending entry.
---@param path string
function tampering.check_edit(path)
  local after = files.proposed(path)
  if not after then
    return output.deny(ALTERS:format(path, "its result cannot be told beforehand; use the edit tool"))
  end
  local fault = plans.tampered(files.read(path) or "", after)
  if fault then
    output.deny(ALTERS:format(path, fault))
  end
end

---Denies `planhooks decide`, and git commands that would sweep away a pending entry.
function tampering.check_commands()
  if #shell.commands("planhooks decide") > 0 then
    output.deny("Only a person may decide an escalation. Tell them the question, and wait for their answer.")
  end
  local sweeps = shell.commands({ "git reset --hard", "git checkout -f", "git clean", "git stash" })
  local harmless = shell.commands({
    "git clean -n",
    "git clean --dry-run",
    "git stash list",
    "git stash show",
    "git stash pop",
    "git stash apply",
  })
  local spec = #sweeps > #harmless and plans.active({ with = "escalation" })
  for _, entry in ipairs(spec and spec.pending or {}) do
    if is_uncommitted(entry.path) then
      return output.deny(DISCARDS:format(entry.path, entry.line, entry.id))
    end
  end
end

return tampering
