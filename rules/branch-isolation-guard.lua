local branches = require("lib.branches")
local unignored = require("lib.unignored")

local ON_SHARED = [[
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

---The current spec and its first active plan, or else why that plan cannot be understood.
---@return { slug: string?, plan: string?, fault: string? }
local function active_plan()
  local is_sound, found = pcall(function()
    local spec = plans.active({ with = "plan", guess = true })
    return { slug = spec and spec.slug, plan = spec and spec.plans[1] }
  end)
  -- An error starts with a place in this script, which is of no use to the agent.
  return is_sound and found or { fault = (tostring(found):gsub("^.-%.lua:%d+: [%w.]+: ", "")) }
end

---@type Rule
return {
  description = "Denies code edits on a shared branch while a plan is active.",
  options = { branches = branches.SHARED, always = false, reason = "" },
  check = function(event, options)
    local branch = git.branch()
    if not (branch and git.match_branch(branch, options.branches)) then
      return
    end
    local active = active_plan()
    local code = (active.plan or active.fault or options.always) and unignored(event.paths) or {}
    if #code == 0 or branches_first(options.branches) then
      return
    elseif options.reason ~= "" then
      return print(("let %s through on %s: %s"):format(output.list(code), branch, options.reason))
    end
    local slug = active.slug and active.slug:gsub("[^%w._-]", "-") or "<slug>"
    local because, advice = "", ""
    if active.plan then
      because, advice = " while " .. active.plan .. " is active", FINISHED
    elseif active.fault then
      because, advice = " while a plan with a fault may be active", FINISHED .. "\n" .. active.fault
    end
    output.deny(ON_SHARED:format(output.list(code), branch, because, slug, slug, slug, advice))
  end,
}
