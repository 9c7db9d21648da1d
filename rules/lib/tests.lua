---Runs the tests that belong to a commit.
local tests = {}

---The pytest files of the changed modules: test_NAME.py or NAME_test.py, anywhere.
---@param changed string[]
---@return string[]
local function pytest_files(changed)
  local wanted, found = {}, {}
  for _, path in ipairs(files.filter(changed, "**/*.py")) do
    local module = path:match("([^/]+)/__init__%.py$") or path:match("([^/]*)%.py$")
    wanted[path], wanted["test_" .. module .. ".py"], wanted[module .. "_test.py"] = true, true, true
  end
  if next(wanted) then
    for _, path in ipairs(git.files({ "**/test_*.py", "**/*_test.py" })) do
      if (wanted[path] or wanted[path:match("[^/]*$")]) and files.exists(path) then
        found[#found + 1] = path
      end
    end
  end
  return found
end

---@param argv string[]
---@param paths string[]?
---@return boolean passed
local function passes(argv, paths)
  if not exec.which(argv[1]) then
    output.deny(
      ("%s is not installed, so the tests of this commit cannot run. Install it, or ask the person to change this rule's options."):format(
        argv[1]
      )
    )
    return false
  end
  local result = exec.run(argv, { files = paths, env = { PYTHONDONTWRITEBYTECODE = "1" } })
  local found_no_test = paths ~= nil and result.status == 5
  if not result.ok and not found_no_test then
    local name = paths and output.list(paths) or table.concat(argv, " ")
    output.deny(("Tests fail: %s. Make them pass, then commit again.\n%s"):format(name, result.tail))
  end
  return result.ok or found_no_test
end

---@param event Event
---@param options table
function tests.run(event, options)
  -- A range is tested once, at its end, for all that it changed.
  local changed = event.range and state.add("changed", event.paths) or event.paths
  if event.range and not event.range.last then
    return
  end
  -- A pass under an agent counts once more, for git's own hook on that same commit.
  local pass = state.get("pass", "repo")
  state.set("pass", nil, "repo")
  if event.host == "git" and pass and pass.commit == git.fingerprint() and event.time - pass.time < 600 then
    return
  end

  local python = #options.pytest > 0 and pytest_files(changed) or {}
  local ran, passed = #python > 0, #python == 0 or passes(options.pytest, python)
  for _, suite in ipairs(options.tests) do
    if passed and #files.filter(changed, suite.paths) > 0 then
      ran, passed = true, passes(suite.run)
    end
  end
  if ran and passed and event.host ~= "git" then
    state.set("pass", { commit = git.fingerprint(), time = event.time }, "repo")
  end
end

return tests
