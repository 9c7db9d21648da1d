-- A commit is checked for secrets, for debug leftovers and by its tests, in that order. A push is checked for secrets.

local leaks = require("lib.leaks")
local project = require("lib.project")

-- 1. Debug leftovers

local LEFTOVER = [[
This commit holds a debug leftover:
- %s
Remove it, and stage the file again.]]

---@param kinds { paths: string[], pattern: string }[]
---@return Place[]
local function find_leftovers(kinds)
  local places = {}
  for _, kind in ipairs(kinds) do
    for _, line in ipairs(git.find_added(kind.pattern, kind.paths)) do
      table.insert(places, { path = line.path, line = line.number, label = "leftover", detail = line.match })
    end
  end
  return places
end

-- 2. Which pytest files belong to a commit

---@alias FolderSet table<string, boolean> The names of the folders in a path.
---@alias Modules table<string, FolderSet[]> The modules of one name. Each is listed under every folder name in its path.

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
local function add_module(modules, path)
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
local function tests_of(changed, test_names)
  local is_changed, by_name = {}, {}
  for _, path in ipairs(files.filter(changed, "**/*.py")) do
    local name = module_name(path)
    is_changed[path], by_name[name] = true, by_name[name] or { changed = {}, unchanged = {} }
    add_module(by_name[name].changed, path)
  end
  if not next(by_name) then
    return {}
  end
  local all = git.files("**/*.py")
  for _, path in ipairs(all) do
    local modules = not is_changed[path] and by_name[module_name(path)]
    if modules then
      add_module(modules.unchanged, path)
    end
  end

  local subjects, test_globs, tests = {}, {}, {}
  for i, pattern in ipairs(test_names) do
    test_globs[i] = "**/" .. pattern
    for name, modules in pairs(by_name) do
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

-- 3. Running pytest as the project would

local PYTEST_SETTINGS = "{pytest.ini,.pytest.ini,pytest.toml,.pytest.toml,pyproject.toml,tox.ini,setup.cfg}"
local NO_TESTS_COLLECTED = 5

---A way to start pytest. `home` is the folder whose environment has it, unless it comes from PATH.
---`depth` ranks it: -1 for PATH, 0 for the root, and more for a deeper folder.
---@alias Launcher { argv: string[], home: string?, depth: integer }

---The ways to start a command for a folder's tests, the nearest environment first.
---@param command string[]
---@param folder string
---@return Launcher[]
local function launchers_for(command, folder)
  local launchers = {}
  local function consider(name, ...)
    local program, home = exec.which(name, folder)
    if not program then
      return
    end
    local depth, position = not home and -1 or home == "." and 0 or #home, #launchers + 1
    while position > 1 and depth > launchers[position - 1].depth do
      position = position - 1
    end
    table.insert(launchers, position, { argv = { program, ... }, home = home, depth = depth })
  end
  consider(unpack(command))
  if command[1] == "pytest" then
    consider("python", "-m", unpack(command))
    consider("python3", "-m", unpack(command))
  end
  return launchers
end

---An environment that a worktree borrows would import the main checkout's code, unless the worktree's comes first.
---@param launcher Launcher
---@param import_roots string[]
---@return string?
local function python_path(launcher, import_roots)
  local worktree = git.worktree()
  if not (worktree and launcher.home) or re.match(launcher.argv[1], "^" .. re.quote(worktree.root) .. "[/\\\\]") then
    return nil
  end
  local folders = {}
  for i, root in ipairs(import_roots) do
    folders[i] = table.concat({ worktree.root, launcher.home, root }, "/")
  end
  return table.concat(folders, worktree.root:find("^%a:") and ";" or ":")
end

---@param result Result
---@param text string
---@return boolean
local function fails_with(result, text)
  return not result.ok and (result.stdout .. result.stderr):find(text, 1, true) ~= nil
end

---Runs pytest, and again if it failed only for how it was started.
---@param launcher Launcher
---@param tests string[]
---@param options table
---@return Result
local function launch(launcher, tests, options)
  local env = { PYTHONDONTWRITEBYTECODE = "1", PYTHONPATH = python_path(launcher, options.import_roots) }
  local settings = { files = {}, dir = launcher.home, env = env, scratch = true }
  for i, test in ipairs(tests) do
    settings.files[i] = launcher.depth > 0 and test:sub(#launcher.home + 2) or test
  end
  -- The project's floor on coverage is for all its tests, so a few run without one.
  local no_coverage = project.settings(project.folder_of(tests[1]), PYTEST_SETTINGS):find("--cov", 1, true) ~= nil
    and table.concat(options.pytest, " "):find("pytest", 1, true) ~= nil
  local function run(extra)
    local argv = { unpack(launcher.argv) }
    table.insert(argv, no_coverage and "--no-cov" or nil)
    table.insert(argv, extra)
    return exec.run(argv, settings)
  end

  local result = run()
  -- The settings may name --cov where pytest does not read it, and the environment where they do not.
  if fails_with(result, no_coverage and "unrecognized arguments: --no-cov" or "Required test coverage") then
    no_coverage = not no_coverage
    result = run()
  end
  if fails_with(result, "ModuleNotFoundError") then
    -- A project that is not installed is imported from its own folders.
    local retried = run("--override-ini=pythonpath=" .. table.concat(options.import_roots, " "))
    return fails_with(retried, "ModuleNotFoundError") and result or retried
  end
  return result
end

---Runs tests with the first launcher that has pytest.
---@param launchers Launcher[]
---@param tests string[]
---@param options table
---@return { ok: boolean, tail: string }? outcome nil if none has it
local function run_pytest(launchers, tests, options)
  for _, launcher in ipairs(launchers) do
    local result = launch(launcher, tests, options)
    if not (launcher.argv[2] == "-m" and result.stderr:find(": No module named pytest%s*$")) then
      return { ok = result.ok or result.status == NO_TESTS_COLLECTED, tail = result.tail }
    end
  end
end

---Splits tests into runs. pytest imports a file through its outermost package,
---or else by its own name, and one run cannot import two things of one name.
---@param tests string[]
---@return string[][]
local function batches_of(tests)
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

-- 4. The test suites of a commit

local NOT_INSTALLED = [[
%s is not installed, so the tests of this commit cannot run.
Install it, or ask the person to change this rule's options.]]

local TESTS_FAIL = [[
Tests fail: %s. Make them pass, then commit again.
%s]]

local PASS_LASTS_SECONDS = 600

---`run` gives nil if the program is not installed.
---@alias Suite { name: string, program: string, run: fun(): { ok: boolean, tail: string }? }

---One suite for each run of pytest. Tests that have environments of their own run apart.
---@param changed string[]
---@param options table
---@return Suite[]
local function pytest_suites(changed, options)
  local groups, by_program, by_folder = {}, {}, {}
  for _, test in ipairs(tests_of(changed, options.test_names)) do
    local folder = project.folder_of(test)
    if not by_folder[folder] then
      local launchers = launchers_for(options.pytest, folder)
      local program = launchers[1] and launchers[1].argv[1] or ""
      if not by_program[program] then
        by_program[program] = { launchers = launchers, tests = {} }
        table.insert(groups, by_program[program])
      end
      by_folder[folder] = by_program[program]
    end
    table.insert(by_folder[folder].tests, test)
  end

  local suites = {}
  for _, group in ipairs(groups) do
    for _, batch in ipairs(batches_of(group.tests)) do
      local function run()
        return run_pytest(group.launchers, batch, options)
      end
      table.insert(suites, { name = output.list(batch), program = options.pytest[1], run = run })
    end
  end
  return suites
end

---@param changed string[]
---@param options table
---@return Suite[]
local function suites_for(changed, options)
  local suites = #options.pytest > 0 and pytest_suites(changed, options) or {}
  for _, suite in ipairs(options.tests) do
    assert(type(suite.run) == "table" and suite.paths, "each of options.tests needs `paths` and a list `run`")
    local function run()
      return exec.which(suite.run[1]) and exec.run(suite.run, { env = { PYTHONDONTWRITEBYTECODE = "1" } })
    end
    if #files.filter(changed, suite.paths) > 0 then
      table.insert(suites, { name = table.concat(suite.run, " "), program = suite.run[1], run = run })
    end
  end
  return suites
end

---A pass under an agent counts once more, for git's own hook on that same commit.
---@param event Event
---@return boolean
local function has_just_passed(event)
  local pass = state.get("pass", "repo")
  if not pass or event.range then
    return false
  end
  state.set("pass", nil, "repo")
  return event.host == "git" and event.time - pass.time < PASS_LASTS_SECONDS and pass.commit == git.fingerprint()
end

---Runs the tests that belong to a commit. A range is tested once, at its end, for all that it changed.
---@param event Event
---@param options table
local function check_tests(event, options)
  local changed = event.range and state.add("changed", event.paths) or event.paths
  if (event.range and not event.range.last) or has_just_passed(event) then
    return
  end
  local suites = suites_for(changed, options)
  for _, suite in ipairs(suites) do
    local outcome = suite.run()
    if not (outcome and outcome.ok) then
      return output.deny(outcome and TESTS_FAIL:format(suite.name, outcome.tail) or NOT_INSTALLED:format(suite.program))
    end
  end
  if #suites > 0 and event.host ~= "git" then
    state.set("pass", { commit = git.fingerprint(), time = event.time }, "repo")
  end
end

---@type Rule
return {
  description = "Denies a commit with a secret, a debug leftover or a failing test, and a push with a secret.",
  options = {
    scanner = "builtin",
    scan_pushes = true,
    debug = {
      {
        paths = { "**/*.py" },
        pattern = [[^\s*(?:[^#"']*[:;]\s*)?(breakpoint\(\)|(?:import|from) i?pdb\b|(?:i?pdb|__import__\(.i?pdb.\))\.set_trace\()]],
      },
      {
        paths = { "**/*.{js,jsx,mjs,cjs,ts,tsx,vue,svelte}", "!**/*.min.js", "!**/{vendor,node_modules}/**" },
        pattern = [[^(?:[^"'`/*]*[;{)])?\s*(debugger)\s*(?:[;}]|//|$)]],
      },
      { paths = { "app/**/*.py" }, pattern = [[^\s*(print\()]] },
    },
    -- pytest expands the variable. An empty cache of its own keeps --last-failed from skipping tests.
    pytest = { "pytest", "-q", "-x", "--tb=short", "--color=no", "-o", "cache_dir=$PLANHOOKS_SCRATCH" },
    -- A test file's name is one of these, with its module's name for the *.
    test_names = { "test_*.py", "*_test.py" },
    -- Where to look for the project's own modules if pytest does not find them.
    import_roots = { ".", "src" },
    -- For other languages: { { paths = { "**/*.go" }, run = { "go", "test", "./..." } } }
    tests = {},
  },
  check = function(event, options)
    if event.name == "PrePush" then
      if options.scan_pushes then
        leaks.check_push(event, { scanner = options.scanner })
      end
      return
    end
    local has_secret, leftovers = leaks.check_commit({ scanner = options.scanner }), find_leftovers(options.debug)
    if #leftovers > 0 then
      leaks.report(output.deny, LEFTOVER, leftovers)
    end
    local may_have_tests = #options.tests > 0 or #files.filter(event.paths, "**/*.py") > 0
    if event.range or (may_have_tests and not has_secret and #leftovers == 0) then
      check_tests(event, options)
    end
  end,
}
