local SHARED = [[
This edits %s on the shared branch %s%s.
First run `git switch -c feat/%s`, or `git worktree add -b feat/%s .worktrees/%s`.%s]]

local SWITCH = [[(?:^| )(switch|checkout) (?:-q )?(-q?[bBcC] |--create )?([^-\s]\S*)]]

---Whether a shell line is on a branch of its own by the time that it writes anything.
---@param shared string[]
---@return boolean
local function branches_first(shared)
  local has_left = false
  for _, command in ipairs(shell.commands()) do
    if #command.writes > 0 then
      break
    end
    local _, verb, creates, name = re.find(command.program == "git" and table.concat(command.args, " ") or "", SWITCH)
    if name and verb == command.subcommand then
      -- A plain `git checkout NAME` may mean a file.
      has_left = (verb == "switch" or (creates or "") ~= "") and not files.match(name, shared)
    end
  end
  return has_left
end

---What branch-isolation-guard does on a shared branch.
---@param event Event
---@param options table
---@param branch string
return function(event, options, branch)
  local spec = plans.active({ with = "plan", guess = true })
  local plan = spec and spec.plans[1]
  local code = (plan or options.always) and require("lib.unignored")(event.paths) or {}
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
