---Runs pytest as the project would, on some of its tests.
local pytest_run = {}

local project = require("lib.project")

local SETTINGS = "{pytest.ini,.pytest.ini,pytest.toml,.pytest.toml,pyproject.toml,tox.ini,setup.cfg}"
local NO_TESTS_COLLECTED = 5

---A way to start pytest. `home` is the folder whose environment has it, unless it comes from PATH.
---@alias Launcher { argv: string[], home: string?, depth: integer }

---The ways to start a command for a folder's tests, the nearest environment first.
---@param command string[]
---@param folder string
---@return Launcher[]
function pytest_run.launchers(command, folder)
  local launchers = {}
  local function consider(name, ...)
    local program, home = exec.which(name, folder)
    local depth, place = not home and -1 or home == "." and 0 or #home, #launchers + 1
    while place > 1 and depth > launchers[place - 1].depth do
      place = place - 1
    end
    if program then
      table.insert(launchers, place, { argv = { program, ... }, home = home, depth = depth })
    end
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

---@param launcher Launcher
---@param tests string[]
---@param options table
---@return Result
local function run_with(launcher, tests, options)
  local env = { PYTHONDONTWRITEBYTECODE = "1", PYTHONPATH = python_path(launcher, options.import_roots) }
  local settings = { files = {}, dir = launcher.home, env = env, scratch = true }
  for i, test in ipairs(tests) do
    settings.files[i] = launcher.depth > 0 and test:sub(#launcher.home + 2) or test
  end
  -- The project's floor on coverage is for all its tests, so a few run without one.
  local no_coverage = project.settings(project.folder_of(tests[1]), SETTINGS):find("--cov", 1, true) ~= nil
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
function pytest_run.run(launchers, tests, options)
  for _, launcher in ipairs(launchers) do
    local result = run_with(launcher, tests, options)
    if not (launcher.argv[2] == "-m" and result.stderr:find(": No module named pytest%s*$")) then
      return { ok = result.ok or result.status == NO_TESTS_COLLECTED, tail = result.tail }
    end
  end
end

return pytest_run
