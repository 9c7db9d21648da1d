-- A tick or a stop says that work is done. This rule sets that beside the code that changed and the checks that ran.

local words = require("lib.words")

local FAILED = "the last check, `%s`, failed"

local TICKED = [[
%s:%d: you ticked %s, but %s.
See to that before you go on, or take the tick back.]]

local HELD = [[
The work on %s falls short:
%s
If that is as it should be, or cannot be done, tell the person why and stop.]]

---Something that falls short. It is known again by its keys. The person is told the text, and the agent the step too.
---@alias Shortfall { keys: string[], text: string, step: string }

---@param tasks PlanTask[]
---@return string ids
---@return string[] commands their own checks that have yet to pass
local function summarize(tasks)
  local ids, commands = {}, {}
  for i, task in ipairs(tasks) do
    ids[i], commands = task.id, words.union(commands, task.commands_due)
  end
  return words.few(ids), commands
end

---@param plan Plan
local function check_ticks(plan)
  local tasks, last = plan.just_ticked, plan.checks[1]
  local ids, due = summarize(tasks)
  -- A task that is only a check, or whose own documents have changed, needs no code.
  local empty = not plan.changed[1]
    and not plan.uncommitted[1]
    and words.filter(tasks, function(task)
      return not (task.commands[1] and task.state == "verified") and #task.untouched == #task.files
    end)
  local reasons = {}
  if empty and empty[1] then
    table.insert(reasons, "this session has changed no code, and none is uncommitted")
  end
  if last and last.result == "failed" then
    table.insert(reasons, FAILED:format(last.command))
    due = words.filter(due, function(command)
      return command ~= last.command
    end)
  end
  if due[1] then
    table.insert(reasons, words.few(due, "`%s`") .. " has not passed on the code as it now is")
  end
  if reasons[1] then
    local place = { path = tasks[1].path, line = tasks[1].line }
    output.context(TICKED:format(place.path, place.line, ids, table.concat(reasons, "; and ")), place)
  end
end

---@param plan Plan
---@param options table
---@return Shortfall?
local function lacking_check(plan, options)
  local last, _, due = plan.checks[1], summarize(plan.ticked)
  -- A tick also vouches for uncommitted work from before the session.
  local changed = plan.ticked[1] and words.union(plan.changed, plan.uncommitted) or plan.changed
  local commands, is_own = words.union(due, plan.commands), words.set(changed)
  local unchecked = words.filter(last and last.changed_since or changed, function(path)
    return is_own[path] and (commands[1] or not files.match(path, options.uncheckable))
  end)
  commands[1] = commands[1] or last and last.command
  if unchecked[1] or due[1] and not last then
    -- New code is a new shortfall, unless the agent has had two chances, or there may be no check to run.
    local key = "unchecked " .. (last and last.time or "")
    local turns = state.add(key, plan.changed_in_turn[1] and plan.turn or {})
    return {
      keys = { key .. " " .. math.min(#turns, commands[1] and 2 or 1) },
      text = "no check has run" .. (unchecked[1] and " since " .. words.few(unchecked) .. " changed" or ""),
      step = commands[1] and "Run " .. words.few(commands, "`%s`") or "Run the tests or the build",
    }
  elseif last and last.result == "failed" then
    return { keys = { last.command }, text = FAILED:format(last.command), step = "Mend that and run it again" }
  end
end

---@param plan Plan
---@param options table
---@return Shortfall[]
local function shortfalls(plan, options)
  local all, due = { lacking_check(plan, options) }, plan.session and not plan.paths[1] and plan.untouched or {}
  for _, task in ipairs(plan.ticked) do
    due = task.declares_files and words.union(due, task.untouched) or due
  end
  if due[1] then
    table.insert(all, { keys = due, text = "planned but untouched: " .. words.few(due), step = "Do that part" })
  end
  local task = options.until_done and plan.next_task
  if task then
    local text = ("task %s is open: %s"):format(task.id, task.title)
    table.insert(all, { keys = { text }, text = text, step = "Go on with it" })
  end
  return all
end

---@param plan Plan
---@param short Shortfall[]
---@return string
local function receipt(plan, short)
  local parts, last = { words.progress(plan) }, plan.checks[1]
  local planned = plan.planned[1] and ("%d of %d planned files"):format(#plan.planned - #plan.untouched, #plan.planned)
  table.insert(parts, (planned or #plan.changed .. (#plan.changed == 1 and " file" or " files")) .. " changed")
  local outside, maybe = plan.outside(plan.changed)
  parts[#parts + 1] = outside[1] and "outside the plan: " .. words.few(outside)
  parts[#parts + 1] = maybe[1] and "perhaps outside the plan: " .. words.few(maybe)
  if last and not (short[1] and short[1].text == FAILED:format(last.command)) then
    table.insert(parts, words.outcome(last))
  elseif not last and not short[1] then
    table.insert(parts, "no check has run")
  end
  for i, shortfall in ipairs(short) do
    table.insert(parts, (i == 1 and "still short: " or "") .. shortfall.text)
  end
  return ("%s: %s."):format(plan.title, table.concat(parts, "; "))
end

---Holds the stop for what it has not been held for yet, or else lets the turn end with a receipt.
---@param event Event
---@param plan Plan
---@param options table
local function check_stop(event, plan, options)
  local short, name = shortfalls(plan, options), words.name_of(plan)
  -- An agent that waits for a decision has been told to stop.
  local may_hold = event.may_hold and short[1] and not plans.pending()[1]
  local was_held, held, lines = state.get(name) or {}, {}, {}
  for _, shortfall in ipairs(short) do
    local is_new = false
    for _, key in ipairs(shortfall.keys) do
      is_new, held[key] = is_new or not was_held[key], was_held[key] or may_hold or nil
    end
    lines[#lines + 1] = is_new and ("- %s. %s."):format(shortfall.text, shortfall.step) or nil
  end
  state.set(name, next(held) and held)
  if lines[1] and may_hold then
    return output.deny(HELD:format(name, table.concat(lines, "\n")))
  elseif not short[1] and plan.changed_in_turn[1] then
    plan.finish()
  end
  -- A file that proved needless keeps a session plan open. The person need not hear of it after every turn.
  local is_old_news = #short == 1 and short[1].keys == plan.untouched and state.increment(name .. short[1].text) > 2
  if not is_old_news then
    output.notify(receipt(plan, short), { final = true })
  end
end

---@type Rule
return {
  description = "Questions a tick with nothing behind it, holds a stop once for unchecked work, and gives a receipt.",
  options = { until_done = false, uncheckable = { "**/.*", ".github/**" } },
  check = function(event, options)
    local is_stop = event.name == "Stop" or event.name == "SubagentStop"
    local plan = plans.current({ with = is_stop and "work" or "ticks" })
    if plan and not is_stop and plan.just_ticked[1] then
      check_ticks(plan)
    elseif plan and is_stop and (plan.changed_in_turn[1] or plan.ticked[1]) then
      check_stop(event, plan, options)
    end
  end,
}
