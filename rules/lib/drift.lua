---What planning-drift-check does when a reminder may be due.
local drift = {}

local REMINDER = [[
%s, run /check-drift against %s and the changed files: %s.
Answer with `No planning drift found.`, or with:
Planning drift found:
Selected artifact says: …
Current implementation direction is: …
Risk: …
Recommended move: …]]

local AFTER_EDIT = "Code has changed. At the next pause"

---@param lead string
---@param changed string[] oldest first
---@param options table
---@return string
local function reminder(lead, changed, options)
  local packet
  for _, path in ipairs(options.packets) do
    if (files.read(path) or ""):find("%S") then
      packet = path
      break
    end
  end
  -- A long list is cut, so the latest come first.
  local existing = {}
  for i = #changed, 1, -1 do
    if files.exists(changed[i]) then
      table.insert(existing, changed[i])
    end
  end
  if #existing < #changed then
    table.insert(existing, ("%d deleted"):format(#changed - #existing))
  end
  return REMINDER:format(lead, packet or "the planning artifacts (no context packet exists)", output.list(existing))
end

---@param paths string[]
---@param options table
function drift.before_commit(paths, options)
  output.context(reminder("This commit changes code. Before you push", paths, options))
end

---@param paths string[]
---@param options table
function drift.after_each_edit(paths, options)
  local code = git.unignored(paths)
  if #code > 0 then
    output.deny(reminder(AFTER_EDIT, code, options))
  end
end

---Ignored files do not count, but telling them takes git, so it is asked only when enough files may have changed.
---@param edited string[] all of the session
---@param options table
function drift.after_edits(edited, options)
  local code, due = git.unignored(edited), state.get("due") or 1
  if #code >= due then
    output.context(reminder(AFTER_EDIT, code, options), "after " .. due)
    due = #code + options.every
    state.set("due", due)
  end
  state.set("next look", #edited + due - #code)
end

return drift
