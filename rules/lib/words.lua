---The wording that the plan rules share.
local words = {}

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

---"1 task" or "2 tasks".
---@param count integer
---@param noun string
---@return string
function words.counted(count, noun)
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
  local text = ("%d of %s ticked"):format(count.ticked + count.verified, words.counted(count.all, "task"))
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
