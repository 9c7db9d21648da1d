local SHARED = [[
This edits %s on the shared branch %s%s.
First run `git switch -c feat/%s`, or `git worktree add -b feat/%s .worktrees/%s`.%s]]

---Whether a shell line starts a branch of its own before it writes anything.
---@param shared string[]
---@return boolean
local function branches_first(shared)
  for _, command in ipairs(shell.commands()) do
    if #command.writes > 0 then
      return false
    end
    local line = command.program == "git" and table.concat(command.args, " ") or ""
    local _, branch = re.find(line, [[^(?:switch|checkout) (?:-q )?(?:-q?[bBcC]|--create) (\S+)]])
    if branch and not files.match(branch, shared) then
      return true
    end
  end
  return false
end

---What branch-isolation-guard does on a shared branch.
---@param event Event
---@param options table
---@param branch string
return function(event, options, branch)
  local spec = plans.active({ with = "plan", guess = true })
  local plan = spec and spec.plans[1]
  local code = (plan or options.always) and git.unignored(event.paths) or {}
  if #code == 0 or branches_first(options.branches) then
    return
  elseif options.reason ~= "" then
    return print(("let %s through on %s: %s"):format(output.list(code), branch, options.reason))
  end
  local slug = spec and spec.slug:gsub("[^%w._-]", "-") or "<slug>"
  local because = plan and " while " .. plan .. " is active" or ""
  local if_stale = plan and " If that plan is finished, set `status: shipped` in it." or ""
  output.deny(SHARED:format(output.list(code), branch, because, slug, slug, slug, if_stale))
end
