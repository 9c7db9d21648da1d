-- A tick or a stop says that work is done. This rule sets that beside the code that changed and the checks that ran.

local lists = require("lib.lists")
local words = require("lib.words")

local FAILED = "the last check, `%s`, failed"
local UNPROVEN = "%s %s not passed on the code as it now is"
local TICKED = "%s:%d: you ticked %s, but %s.\nSee to that before you go on, or take the tick back."
local HELD =
  "The work on %s falls short:\n%s\nIf that is as it should be, or cannot be done, tell the person why and stop."

---One field of every record, each value once. A field that is a list gives its items.
---@param records table[]
---@param field string
---@return string[]
local function gather(records, field)
  local all = {}
  for _, record in ipairs(records) do
    for _, item in ipairs(type(record[field]) == "table" and record[field] or { record[field] }) do
      table.insert(all, item)
    end
  end
  return lists.union(all, {})
end

---A few tasks, by their ids, or by their titles where they have none.
---@param tasks PlanTask[]
---@return string
local function task_names(tasks)
  local names = {}
  for i, task in ipairs(tasks) do
    names[i] = task.id == "-" and ('"%s"'):format(task.title) or task.id
  end
  return words.few(names)
end

---@param plan Plan
local function check_ticks(plan)
  local tasks, reasons = plan.just_ticked, {}
  local failed = plan.checks[1] and plan.checks[1].result == "failed" and plan.checks[1].command
  local due = lists.filter(gather(tasks, "commands_due"), function(command)
    return command ~= failed
  end)
  -- A task needs no code if its own check has passed, or if one of its own files, such as a document, has changed.
  local function needs_code(task)
    return not (task.commands[1] and task.state == "verified") and #task.untouched == #task.files
  end
  if not plan.changed[1] and not plan.uncommitted[1] and lists.filter(tasks, needs_code)[1] then
    reasons[1] = "this session has changed no code, and none is uncommitted"
  end
  reasons[#reasons + 1] = failed and FAILED:format(failed) or nil
  reasons[#reasons + 1] = due[1] and UNPROVEN:format(words.few(due, "`%s`"), due[2] and "have" or "has")
  if tasks[1] and reasons[1] then
    local place = { path = tasks[1].path, line = tasks[1].line }
    output.context(TICKED:format(place.path, place.line, task_names(tasks), table.concat(reasons, "; and ")), place)
  end
end

---What the work still lacks. `keys` identify a shortfall from one stop to the next,
---`text` describes it, and `step` tells the agent what to do.
---@param plan Plan
---@return { keys: string[], text: string, step: string }[]
local function shortfalls(plan, options)
  local all, last, due = {}, plan.checks[1], gather(plan.ticked, "commands_due")
  local commands = lists.union(due, plan.commands)
  local unchecked = lists.filter(plan.unchecked, function(path)
    return commands[1] or not files.match(path, options.uncheckable)
  end)
  commands[1] = commands[1] or last and last.command
  if unchecked[1] or due[1] and not last then
    -- New code is a new shortfall, unless the agent has had two chances, or there may be no check to run.
    local key = "unchecked " .. (last and last.time or "")
    local chances = math.min(#state.add(key, plan.changed_in_turn[1] and plan.turn or {}), commands[1] and 2 or 1)
    local text = "no check has run" .. (unchecked[1] and " since " .. words.few(unchecked) .. " changed" or "")
    local step = "Run " .. (commands[1] and words.few(commands, "`%s`") or "the tests or the build")
    all[1] = { keys = { key .. " " .. chances }, text = text, step = step }
  elseif last and last.result == "failed" then
    all[1] = { keys = { last.command }, text = FAILED:format(last.command), step = "Mend that and run it again" }
  end
  if plan.due[1] then
    table.insert(
      all,
      { keys = plan.due, text = "planned but untouched: " .. words.few(plan.due), step = "Do that part" }
    )
  end
  if options.until_done and plan.next_task then
    local text = "a task is open: " .. plan.next_task.label
    table.insert(all, { keys = { text }, text = text, step = "Go on with it" })
  end
  return all
end

---One line for the person on what has become of a plan.
---@param plan Plan
---@param short string[] what still falls short
---@return string
local function receipt(plan, short)
  local parts, still = { words.progress(plan) }, table.concat(short, "; ")
  local planned = plan.planned[1] and ("%d of %d planned files"):format(#plan.planned - #plan.untouched, #plan.planned)
  table.insert(parts, (planned or words.counted(#plan.changed, "file")) .. " changed")
  local outside, maybe = plan.outside(plan.changed)
  parts[#parts + 1] = outside[1] and "outside the plan: " .. words.few(outside)
  parts[#parts + 1] = maybe[1] and "perhaps outside the plan: " .. words.few(maybe)
  -- A linter that passes must not hide the tests that have failed on the same code.
  local failure = lists.filter(plan.checks, function(check)
    return check.result == "failed" and not check.changed_since[1]
  end)[1]
  for _, check in ipairs({ plan.checks[1], failure ~= plan.checks[1] and failure or nil }) do
    local is_named = check.result == "failed" and still:find("`" .. check.command .. "`", 1, true)
    parts[#parts + 1] = not is_named and words.outcome(check) or nil
  end
  parts[#parts + 1] = short[1] and "still short: " .. still or not plan.checks[1] and "no check has run" or nil
  return ("%s: %s."):format(plan.title, table.concat(parts, "; "))
end

---Holds the stop for what it has not been held for yet, or else lets the turn end with a receipt.
---@param plan Plan
local function check_stop(event, plan, options)
  local short, name = shortfalls(plan, options), words.name_of(plan)
  local was_held, keys, lines = lists.set(state.get(name) or {}), gather(short, "keys"), {}
  local function is_held(key)
    return was_held[key]
  end
  for _, shortfall in ipairs(short) do
    if #lists.filter(shortfall.keys, is_held) < #shortfall.keys then
      table.insert(lines, ("- %s. %s."):format(shortfall.text, shortfall.step))
    end
  end
  if lines[1] and event.may_hold and not plans.pending()[1] then -- an agent that waits for a decision was told to stop
    state.set(name, keys)
    return output.deny(HELD:format(name, table.concat(lines, "\n")))
  end
  state.set(name, lists.filter(keys, is_held))
  if not short[1] and plan.changed_in_turn[1] then
    plan.finish()
  end
  -- A file that proved needless keeps a session plan open. The person need not hear of it after every turn.
  if #short ~= 1 or short[1].keys ~= plan.due or state.increment(name .. short[1].text) <= 2 then
    output.notify(receipt(plan, gather(short, "text")), { final = true })
  end
end

---@type Rule
return {
  description = "Questions a tick with nothing behind it, holds a stop once for unchecked work, and gives a receipt.",
  options = { until_done = false, uncheckable = { "**/.*", ".github/**" } },
  check = function(event, options)
    local is_stop = event.name == "Stop" or event.name == "SubagentStop"
    local plan = plans.current({ with = is_stop and "work" or "ticks" })
    if not plan then
      return
    elseif not is_stop then
      check_ticks(plan)
    elseif plan.changed_in_turn[1] or plan.ticked[1] then
      check_stop(event, plan, options)
    elseif plan.session and (plan.changed[1] or plan.planned[1]) and not plan.untouched[1] then
      if not shortfalls(plan, options)[1] then
        plan.finish() -- a check or a document was all that it lacked
      end
    end
  end,
}
