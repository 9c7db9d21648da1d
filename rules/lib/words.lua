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

---@param plan Plan
---@return string
function words.name_of(plan)
  return plan.paths[1] and "the plan " .. output.list(plan.paths) or ('the plan "%s"'):format(plan.title)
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
  local text = ("%d of %d tasks ticked"):format(count.ticked + count.verified, count.all)
  text = text .. (count.verified > 0 and (", %d verified"):format(count.verified) or "")
  return count.all > 0 and text .. (count.unknown > 0 and (", %d unknown"):format(count.unknown) or "") or nil
end

---@param check Check
---@return string
function words.outcome(check)
  local result = check.result == "unknown" and "ran, with its result unknown" or check.result
  return ("`%s` %s%s"):format(check.command, result, check.changed_since[1] and " on earlier code" or "")
end

return words
