local SHARED = [[
This edits %s on the shared branch %s%s.
First run `git switch -c feat/%s`, or `git worktree add -b feat/%s .worktrees/%s`.%s]]

local FINISHED = " If that plan is finished, set `status: shipped` in it."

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
      has_left = (verb == "switch" or (creates or "") ~= "") and not git.match_branch(name, shared)
    end
  end
  return has_left
end

---The current spec and its first active plan. It raises if that plan cannot be understood.
---@return Spec?
---@return string?
local function active_plan()
  local spec = plans.active({ with = "plan", guess = true })
  return spec, spec and spec.plans[1]
end

---What branch-isolation-guard does on a shared branch.
---@param event Event
---@param options table
---@param branch string
return function(event, options, branch)
  local is_sound, spec, plan = pcall(active_plan)
  local fault
  if not is_sound then
    fault, spec = tostring(spec):gsub("^.-%.lua:%d+: [%w.]+: ", ""), nil -- without the place in this script
  end
  local code = (plan or fault or options.always) and require("lib.unignored")(event.paths) or {}
  if #code == 0 or branches_first(options.branches) then
    return
  elseif options.reason ~= "" then
    return print(("let %s through on %s: %s"):format(output.list(code), branch, options.reason))
  end
  local slug = spec and spec.slug:gsub("[^%w._-]", "-") or "<slug>"
  local because, advice = "", ""
  if plan then
    because, advice = " while " .. plan .. " is active", FINISHED
  elseif fault then
    because, advice = " while a plan with a fault may be active", FINISHED .. "\n" .. fault
  end
  output.deny(SHARED:format(output.list(code), branch, because, slug, slug, slug, advice))
end
