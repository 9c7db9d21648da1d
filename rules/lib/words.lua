---Lists, and the wording that the plan rules share.
local words = {}

---@param list string[]
---@return table<string, true>
function words.set(list)
  local set = {}
  for _, item in ipairs(list) do
    set[item] = true
  end
  return set
end

---@generic T
---@param list T[]
---@param keep fun(item: T): any
---@return T[]
function words.filter(list, keep)
  local kept = {}
  for _, item in ipairs(list) do
    kept[#kept + 1] = keep(item) and item or nil
  end
  return kept
end

---The items of both lists, each once.
---@param first string[]
---@param second string[]
---@return string[]
function words.union(first, second)
  local all, seen = {}, {}
  for _, list in ipairs({ first, second }) do
    for _, item in ipairs(list) do
      all[#all + 1], seen[item] = not seen[item] and item or nil, true
    end
  end
  return all
end

---One field of every record, each value once. A field that is a list gives its items.
---@param records table[]
---@param field string
---@return string[]
function words.gather(records, field)
  local all = {}
  for _, record in ipairs(records) do
    for _, item in ipairs(type(record[field]) == "table" and record[field] or { record[field] }) do
      table.insert(all, item)
    end
  end
  return words.union(all, {})
end

---@param paths string[]
---@return Place[]
function words.places(paths)
  local places = {}
  for i, path in ipairs(paths) do
    places[i] = { path = path }
  end
  return places
end

---The first three items, each in the format, and how many more there are.
---@param items string[]
---@param format? string
---@return string
function words.few(items, format)
  local shown = {}
  for i = 1, math.min(#items, 3) do
    shown[i] = (format or "%s"):format(items[i])
  end
  return table.concat(shown, ", ") .. (#items > 3 and (" and %d more"):format(#items - 3) or "")
end

---A few tasks, by their ids, or by their titles where they have none.
---@param tasks PlanTask[]
---@return string
function words.tasks(tasks)
  local names = {}
  for i, task in ipairs(tasks) do
    names[i] = task.id == "-" and ('"%s"'):format(task.title) or task.id
  end
  return words.few(names)
end

---@param plan Plan
---@return string
function words.name_of(plan)
  return plan.paths[1] and "the plan " .. output.list(plan.paths) or ('the plan "%s"'):format(plan.title)
end

local function counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---How far a plan file has come: "3 of 7 tasks ticked, 2 verified".
---@param plan Plan
---@return string?
function words.progress(plan)
  local count = { open = 0, unknown = 0, ticked = 0, verified = 0, all = 0 }
  for _, task in ipairs(plan.tasks) do
    if task.path then
      count[task.state], count.all = count[task.state] + 1, count.all + 1
    end
  end
  local text = ("%d of %s ticked"):format(count.ticked + count.verified, counted(count.all, "task"))
  text = text .. (count.verified > 0 and (", %d verified"):format(count.verified) or "")
  return count.all > 0 and text .. (count.unknown > 0 and (", %d unknown"):format(count.unknown) or "") or nil
end

---@param check Check
---@return string
function words.outcome(check)
  local result = check.result == "unknown" and "ran, with its result unknown" or check.result
  return ("`%s` %s%s"):format(check.command, result, check.changed_since[1] and " on earlier code" or "")
end

---One line for the person on what has become of a plan.
---@param plan Plan
---@param short string[] what still falls short
---@return string
function words.receipt(plan, short)
  local parts, still = { words.progress(plan) }, table.concat(short, "; ")
  local planned = plan.planned[1] and ("%d of %d planned files"):format(#plan.planned - #plan.untouched, #plan.planned)
  table.insert(parts, (planned or counted(#plan.changed, "file")) .. " changed")
  local outside, maybe = plan.outside(plan.changed)
  parts[#parts + 1] = outside[1] and "outside the plan: " .. words.few(outside)
  parts[#parts + 1] = maybe[1] and "perhaps outside the plan: " .. words.few(maybe)
  -- A linter that passes must not hide the tests that have failed on the same code.
  local failure = words.filter(plan.checks, function(check)
    return check.result == "failed" and not check.changed_since[1]
  end)[1]
  for _, check in ipairs({ plan.checks[1], failure ~= plan.checks[1] and failure or nil }) do
    local is_named = check.result == "failed" and still:find("`" .. check.command .. "`", 1, true)
    parts[#parts + 1] = not is_named and words.outcome(check) or nil
  end
  parts[#parts + 1] = short[1] and "still short: " .. still or not plan.checks[1] and "no check has run" or nil
  return ("%s: %s."):format(plan.title, table.concat(parts, "; "))
end

return words
