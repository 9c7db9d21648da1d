-- A change is judged before it is made if its result can be told, and else after the command that makes it.

local WEAKENS = [[
This change weakens the tests in %s:
- %s
If a test fails, mend the code or tell the person; do not silence it. If it is only moving, or its feature is gone, carry on.]]

local PHRASES = { removed = "is removed", skipped = "is skipped", narrowed = "is the only one to run" }

local MAX_KEPT_TEXT = 256 * 1024
local MAX_OTHER_FILES = 50

---@alias TestChange { path: string, old: string?, new: string? }

---The names of the tests that a file had before this session changed it.
---@param event Event
---@param path string
---@param text string? What it holds before the change at hand.
---@return string[]
local function earlier_tests(event, path, text)
  local names = state.get("tests " .. path)
  if not names then
    local is_untouched = not (text and event.session_start) or (files.changed_at(path) or 0) < event.session_start
    names = files.tests(path, (is_untouched and text or text and git.committed(path)) or "")
    state.set("tests " .. path, names)
  end
  return names
end

---@param event Event
---@return TestChange[]
local function changes_before(event)
  local changes, all_known = {}, true
  for _, path in ipairs(event.paths) do
    local readable, old = pcall(files.read, path)
    if readable then
      earlier_tests(event, path, old)
      table.insert(changes, { path = path, old = old, new = files.proposed(path) })
      all_known = all_known and changes[#changes].new ~= nil
    end
  end
  for _, change in ipairs(changes) do
    local waits = not all_known and change.old and #change.old < MAX_KEPT_TEXT
    pcall(state.set, "text " .. change.path, waits and change.old or nil) -- past the limit of state, a file goes unjudged
  end
  return all_known and changes or {}
end

---@param event Event
---@return TestChange[]
local function changes_after(event)
  local changes, waited = {}, false
  for _, path in ipairs(event.paths) do
    local old = state.get("text " .. path)
    if old then
      waited = true
      state.set("text " .. path, nil)
    end
    table.insert(changes, { path = path, old = old })
  end
  for _, change in ipairs(waited and changes or {}) do
    change.new = files.read(change.path)
  end
  return waited and changes or {}
end

---Adds the uncommitted changes to other files of the same kinds, to which a test may have moved already.
---@param changes TestChange[]
---@return TestChange[]
local function with_others(changes)
  local globs, is_listed, all = {}, {}, {}
  for i, change in ipairs(changes) do
    globs[i], is_listed[change.path], all[i] = "**/*" .. (change.path:match("%.%w+$") or ""), true, change
  end
  for _, path in ipairs(git.worktree() and files.filter(git.modified(), globs) or {}) do
    local readable, new = pcall(files.read, path)
    if
      readable
      and new
      and not is_listed[path]
      and #all < #changes + MAX_OTHER_FILES
      and #files.tests(path, new) > 0
    then
      table.insert(all, { path = path, old = git.committed(path), new = new })
    end
  end
  return all
end

---Gives a function that tells whether a test was there before the session.
---If an earlier name is gone, any test may be the renamed one, so all count.
---@param earlier string[]
---@param change TestChange
---@param weakenings Weakening[]
---@return fun(test: Weakening): boolean
local function earlier_test_filter(earlier, change, weakenings)
  local is_known, is_earlier, renamed = {}, {}, false
  for _, name in ipairs(files.tests(change.path, change.new or "")) do
    is_known[name] = true
  end
  for _, test in ipairs(weakenings) do
    is_known[test.name] = true
  end
  for _, name in ipairs(earlier) do
    is_earlier[name], renamed = true, renamed or not is_known[name]
  end
  return function(test)
    return renamed or is_earlier[test.name] or (test.how == "narrowed" and #earlier > 0)
  end
end

---@param event Event
---@param change TestChange
---@param weakenings Weakening[]
local function remind(event, change, weakenings)
  local is_earlier, lines, places =
    earlier_test_filter(earlier_tests(event, change.path, change.old), change, weakenings), {}, {}
  for _, test in ipairs(weakenings) do
    if test.path == change.path and is_earlier(test) then
      table.insert(lines, ("`%s` (line %d) %s"):format(test.name, test.line, PHRASES[test.how]))
      table.insert(places, { path = test.path, line = test.line, label = test.how, detail = test.name })
    end
  end
  if #lines > 0 then
    output.context(WEAKENS:format(change.path, output.list(lines, "\n- ")), { key = change.path, places = places })
  end
end

---@type Rule
return {
  description = "Reminds when an edit removes, skips or narrows a test that was there before the session.",
  check = function(event)
    local changes = event.name == "PreToolUse" and changes_before(event) or changes_after(event)
    if #files.weakened_tests(changes) > 0 then
      local weakenings = files.weakened_tests(with_others(changes))
      for _, change in ipairs(changes) do
        remind(event, change, weakenings)
      end
    end
  end,
}
