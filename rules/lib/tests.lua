local MISSING = [[
%s is not installed, so the tests of this commit cannot run.
Install it, or ask the person to change this rule's options.]]

local FAILED = [[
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
  local pytest, pytest_run = require("lib.pytest"), require("lib.pytest_run")
  local groups, by_program, by_folder = {}, {}, {}
  for _, test in ipairs(pytest.tests_of(changed, options.test_names)) do
    local folder = require("lib.project").folder_of(test)
    if not by_folder[folder] then
      local launchers = pytest_run.launchers(options.pytest, folder)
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
    for _, batch in ipairs(pytest.batches(group.tests)) do
      local function run()
        return pytest_run.run(group.launchers, batch, options)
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
return function(event, options)
  local changed = event.range and state.add("changed", event.paths) or event.paths
  if (event.range and not event.range.last) or has_just_passed(event) then
    return
  end
  local suites = suites_for(changed, options)
  for _, suite in ipairs(suites) do
    local outcome = suite.run()
    if not (outcome and outcome.ok) then
      return output.deny(outcome and FAILED:format(suite.name, outcome.tail) or MISSING:format(suite.program))
    end
  end
  if #suites > 0 and event.host ~= "git" then
    state.set("pass", { commit = git.fingerprint(), time = event.time }, "repo")
  end
end
