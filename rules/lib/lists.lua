---Sets and selections of lists.
local lists = {}

---@param list string[]
---@return table<string, true>
function lists.set(list)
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
function lists.filter(list, keep)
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
function lists.union(first, second)
  local all, seen = {}, {}
  for _, list in ipairs({ first, second }) do
    for _, item in ipairs(list) do
      all[#all + 1], seen[item] = not seen[item] and item or nil, true
    end
  end
  return all
end

return lists
