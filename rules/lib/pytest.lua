---Finds the pytest files that belong to changed modules.
local pytest = {}

---@alias FolderSet table<string, boolean> The names of the folders in a path.
---@alias Modules table<string, FolderSet[]> Modules of one name, under each of their folders' names.

---@param path string
---@return string
local function module_name(path)
  return path:match("([^/]+)/__init__%.py$") or path:match("([^/]*)%.py$")
end

---@param path string
---@return FolderSet
local function folders_of(path)
  local folders = {}
  for name in path:gmatch("([^/]+)/") do
    folders[name] = true
  end
  return folders
end

---@param modules Modules
---@param path string
local function add(modules, path)
  local folders = folders_of(path)
  for name in pairs(folders) do
    modules[name] = modules[name] or {}
    table.insert(modules[name], folders)
  end
end

---The most folder names that a test's path shares with any of the modules.
---@param test string
---@param modules Modules
---@return integer
local function closeness(test, modules)
  local names, best = {}, 0
  for name in pairs(folders_of(test)) do
    table.insert(names, modules[name] and name or nil)
  end
  -- The rarest name comes first. A module that lacks it can share only the rest, so the search ends early.
  table.sort(names, function(a, b)
    return #modules[a] < #modules[b]
  end)
  for i, name in ipairs(names) do
    for _, folders in ipairs(modules[name]) do
      if best > #names - i then
        return best
      end
      local shared = 0
      for _, other in ipairs(names) do
        shared = shared + (folders[other] and 1 or 0)
      end
      best = math.max(best, shared)
    end
  end
  return best
end

---The changed test files, and those of changed modules. Of several modules with one name, a test belongs to the closest.
---@param changed string[]
---@param test_names string[]
---@return string[]
function pytest.tests_of(changed, test_names)
  local is_changed, namesakes = {}, {}
  for _, path in ipairs(files.filter(changed, "**/*.py")) do
    local name = module_name(path)
    is_changed[path], namesakes[name] = true, namesakes[name] or { changed = {}, unchanged = {} }
    add(namesakes[name].changed, path)
  end
  if not next(namesakes) then
    return {}
  end
  local all = git.files("**/*.py")
  for _, path in ipairs(all) do
    local modules = not is_changed[path] and namesakes[module_name(path)]
    if modules then
      add(modules.unchanged, path)
    end
  end

  local subjects, test_globs, tests = {}, {}, {}
  for i, pattern in ipairs(test_names) do
    test_globs[i] = "**/" .. pattern
    for name, modules in pairs(namesakes) do
      subjects[pattern:gsub("%*", { ["*"] = name })] = modules
    end
  end
  for _, test in ipairs(files.filter(all, test_globs)) do
    local modules = subjects[test:match("[^/]*$")]
    local tests_a_change = modules and closeness(test, modules.changed) >= closeness(test, modules.unchanged)
    if (is_changed[test] or tests_a_change) and files.exists(test) then
      table.insert(tests, test)
    end
  end
  return tests
end

---Splits tests into runs. pytest imports a file through its outermost package,
---or else by its own name, and one run cannot import two things of one name.
---@param tests string[]
---@return string[][]
function pytest.batches(tests)
  local batches, batch_of, uses = {}, {}, {}
  for _, test in ipairs(tests) do
    local top, parent = test, test:match("^(.+)/")
    while parent and files.exists(parent .. "/__init__.py") do
      top, parent = parent, parent:match("^(.+)/")
    end
    if not batch_of[top] then
      local name = top:match("[^/]*$")
      uses[name] = (uses[name] or 0) + 1
      batches[uses[name]] = batches[uses[name]] or {}
      batch_of[top] = batches[uses[name]]
    end
    table.insert(batch_of[top], test)
  end
  return batches
end

return pytest
