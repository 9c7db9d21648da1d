local lists = require("lib.lists")
local words = require("lib.words")

local LIMIT = 980 -- with the rule's name before it, that is under 1,000

---@param plan Plan
---@return string
local function place_of(plan)
  local copy = plan.file and "is in " .. plan.file or "is printed by `planhooks status --plan`"
  local approved = plan.session and "The person approved it; its text " .. copy .. "." or ""
  return approved .. (plan.paths[1] and (" It is in %s."):format(words.few(plan.paths)) or "")
end

---@param plan Plan
---@param add fun(format: string, value: string?)
local function add_next_step(plan, add)
  local task = plan.next_task
  if task then
    add("Next: %s", ("%s (line %d)"):format(task.label, task.line))
    add("Its files: %s.", words.few(task.files))
  elseif plan.session then
    -- Its steps are never ticked, so only their files can show that one has not begun.
    task = lists.filter(plan.tasks, function(step)
      return not step.path and (not plan.changed[1] or step.files[1] and #step.untouched == #step.files)
    end)[1]
    add("Not begun: %s", task and ("step %s, %s"):format(task.id, task.title))
    add("Listed and not changed yet: %s.", words.few(plan.untouched))
  end
  add("Check with %s.", words.few(task and task.commands[1] and task.commands or plan.commands, "`%s`"))
end

---@type Rule
return {
  description = "Tells the agent its plan and the next task at a session's start, after compaction and in a subagent.",
  check = function(event)
    local plan = plans.current()
    if not plan then
      return
    end
    -- A line that does not fit is left out whole, so the most needed come first.
    local text = ""
    local function add(format, value)
      local line = value and value ~= "" and format:format(value) .. "\n" or ""
      text = #text + #line <= LIMIT and text .. line or text
    end
    local lead = event.name == "SubagentStart" and "Do only what you were asked. For background, the session's plan"
    add((lead or "The current plan") .. ' is "%s".', plan.title)
    add("%s", (place_of(plan):gsub("^ ", "")))
    for _, entry in ipairs((plans.pending())) do
      add("%s waits for the person's decision.", ("%s in %s"):format(entry.id, entry.path))
    end
    add("So far: %s.", words.progress(plan) or plan.changed[1] and "changed " .. words.few(plan.changed) or nil)
    add_next_step(plan, add)
    for _, entry in ipairs(plans.decided()) do
      add("%s.", ("%s was decided: %s"):format(entry.id, entry.answer or entry.decision))
    end
    add("Last check: %s.", plan.checks[1] and words.outcome(plan.checks[1]))
    output.context(text)
  end,
}
