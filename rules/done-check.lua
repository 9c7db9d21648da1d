-- A tick or a stop says that work is done. This rule sets that beside the code that changed and the checks that ran.

local words = require("lib.words")

local FAILED = "the last check, `%s`, failed"
local UNPROVEN = "%s %s not passed on the code as it now is"
local TICKED = "%s:%d: you ticked %s, but %s.\nSee to that before you go on, or take the tick back."
local HELD =
  "The work on %s falls short:\n%s\nIf that is as it should be, or cannot be done, tell the person why and stop."

---@param plan Plan
local function check_ticks(plan)
  local tasks, reasons = plan.just_ticked, {}
  local failed = plan.checks[1] and plan.checks[1].result == "failed" and plan.checks[1].command
  local due = words.filter(words.gather(tasks, "commands_due"), function(command)
    return command ~= failed
  end)
  local function needs_code(task) -- one that is only a check, or whose own documents have changed, does not
    return not (task.commands[1] and task.state == "verified") and #task.untouched == #task.files
  end
  if not plan.changed[1] and not plan.uncommitted[1] and words.filter(tasks, needs_code)[1] then
    reasons[1] = "this session has changed no code, and none is uncommitted"
  end
  reasons[#reasons + 1] = failed and FAILED:format(failed) or nil
  reasons[#reasons + 1] = due[1] and UNPROVEN:format(words.few(due, "`%s`"), due[2] and "have" or "has")
  if tasks[1] and reasons[1] then
    local place = { path = tasks[1].path, line = tasks[1].line }
    output.context(TICKED:format(place.path, place.line, words.tasks(tasks), table.concat(reasons, "; and ")), place)
  end
end

---Each is known again by its keys. The person is told its text, and the agent its step too.
---@param plan Plan
---@return { keys: string[], text: string, step: string }[]
local function shortfalls(plan, options)
  local all, last, due = {}, plan.checks[1], words.gather(plan.ticked, "commands_due")
  local commands = words.union(due, plan.commands)
  local unchecked = words.filter(plan.unchecked, function(path)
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

---Holds the stop for what it has not been held for yet, or else lets the turn end with a receipt.
---@param plan Plan
local function check_stop(event, plan, options)
  local short, name = shortfalls(plan, options), words.name_of(plan)
  local was_held, keys, lines = words.set(state.get(name) or {}), words.gather(short, "keys"), {}
  local function is_held(key)
    return was_held[key]
  end
  for _, shortfall in ipairs(short) do
    if #words.filter(shortfall.keys, is_held) < #shortfall.keys then
      table.insert(lines, ("- %s. %s."):format(shortfall.text, shortfall.step))
    end
  end
  if lines[1] and event.may_hold and not plans.pending()[1] then -- an agent that waits for a decision was told to stop
    state.set(name, keys)
    return output.deny(HELD:format(name, table.concat(lines, "\n")))
  end
  state.set(name, words.filter(keys, is_held))
  if not short[1] and plan.changed_in_turn[1] then
    plan.finish()
  end
  -- A file that proved needless keeps a session plan open. The person need not hear of it after every turn.
  if #short ~= 1 or short[1].keys ~= plan.due or state.increment(name .. short[1].text) <= 2 then
    output.notify(words.receipt(plan, words.gather(short, "text")), { final = true })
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
