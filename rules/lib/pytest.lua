---Finds the pytest files that belong to changed modules.
local pytest = {}

---@param path string
---@return string
local function module_name(path)
  return path:match("([^/]+)/__init__%.py$") or path:match("([^/]*)%.py$")
end

---How many folder names a module's path shares with a test's.
---@param module string
---@param test string
---@return integer
local function closeness(module, test)
  local shared = 0
  for folder in module:gmatch("[^/]+/") do
    shared = shared + (("/" .. test):find("/" .. folder, 1, true) and 1 or 0)
  end
  return shared
end

---Of several modules with one name, a test belongs to the closest.
---@param test string
---@param namesakes string[]
---@param is_changed table<string, boolean>
---@return boolean
local function tests_a_change(test, namesakes, is_changed)
  local changed, unchanged = -1, 0
  for _, module in ipairs(namesakes) do
    if is_changed[module] then
      changed = math.max(changed, closeness(module, test))
    else
      unchanged = math.max(unchanged, closeness(module, test))
    end
  end
  return changed >= unchanged
end

---The test files, in batches: pytest cannot load two files of one name in one run.
---@param changed string[]
---@param test_names string[]
---@return string[][]
function pytest.batches(changed, test_names)
  local is_changed, modules, test_globs = {}, {}, {}
  for _, path in ipairs(files.filter(changed, "**/*.py")) do
    is_changed[path], modules[module_name(path)] = true, modules[module_name(path)] or {}
    table.insert(modules[module_name(path)], path)
  end
  if not next(modules) then
    return {}
  end
  local all = git.files("**/*.py")
  for _, path in ipairs(all) do
    if not is_changed[path] and modules[module_name(path)] then
      table.insert(modules[module_name(path)], path)
    end
  end

  local subjects = {}
  for i, pattern in ipairs(test_names) do
    test_globs[i] = "**/" .. pattern
    for name, namesakes in pairs(modules) do
      subjects[pattern:gsub("%*", { ["*"] = name })] = namesakes
    end
  end
  local batches, uses = {}, {}
  for _, test in ipairs(files.filter(all, test_globs)) do
    local name = test:match("[^/]*$")
    if (is_changed[test] or tests_a_change(test, subjects[name] or {}, is_changed)) and files.exists(test) then
      uses[name] = (uses[name] or 0) + 1
      batches[uses[name]] = batches[uses[name]] or {}
      table.insert(batches[uses[name]], test)
    end
  end
  return batches
end

return pytest
