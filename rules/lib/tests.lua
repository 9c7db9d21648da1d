local MISSING = [[
%s is not installed, so the tests of this commit cannot run.
Install it, or ask the person to change this rule's options.]]

local NO_TESTS_COLLECTED = 5
local PASS_LASTS_SECONDS = 600

---@alias Suite { run: string[], files: string[]? } `files` are pytest's.

---@param suite Suite
---@param options table
---@return Result
local function run(suite, options)
  local settings = { files = suite.files, env = { PYTHONDONTWRITEBYTECODE = "1" } }
  local result = exec.run(suite.run, settings)
  if suite.files and not result.ok and result.tail:find("ModuleNotFoundError", 1, true) then
    -- A project that is not installed is imported from its own folders.
    local argv = { unpack(suite.run) }
    table.insert(argv, "--override-ini=pythonpath=" .. table.concat(options.import_roots, " "))
    local retried = exec.run(argv, settings)
    return retried.tail:find("ModuleNotFoundError", 1, true) and result or retried
  end
  return result
end

---@param suite Suite
---@param options table
---@return string? reason why the commit may not go ahead
local function failure_of(suite, options)
  if not exec.which(suite.run[1]) then
    return MISSING:format(suite.run[1])
  end
  local result = run(suite, options)
  if not result.ok and not (suite.files and result.status == NO_TESTS_COLLECTED) then
    local name = suite.files and output.list(suite.files) or table.concat(suite.run, " ")
    return ("Tests fail: %s. Make them pass, then commit again.\n%s"):format(name, result.tail)
  end
end

---@param changed string[]
---@param options table
---@return Suite[]
local function suites_for(changed, options)
  local suites = {}
  if #options.pytest > 0 then
    for i, batch in ipairs(require("lib.pytest").batches(changed, options.test_names)) do
      suites[i] = { run = options.pytest, files = batch }
    end
  end
  for _, suite in ipairs(options.tests) do
    assert(type(suite.run) == "table" and suite.paths, "each of options.tests needs `paths` and a list `run`")
    if #files.filter(changed, suite.paths) > 0 then
      table.insert(suites, { run = suite.run })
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
    local failure = failure_of(suite, options)
    if failure then
      return output.deny(failure)
    end
  end
  if #suites > 0 and event.host ~= "git" then
    state.set("pass", { commit = git.fingerprint(), time = event.time }, "repo")
  end
end
