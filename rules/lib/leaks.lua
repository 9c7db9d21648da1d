---Keeps secrets out of commits and pushes. Two rules that use it give one message, since their words and places are the same.
local leaks = {}

local IN_COMMIT = [[
This commit holds a secret:
- %s
Take it out and read it from the environment. If it is no secret, end the line with a comment `planhooks:allow`.]]

local MAYBE_IN_COMMIT = [[
Only the shell knows what this line commits, and it may take a secret:
- %s
Take it out or have git ignore the file. Or run the earlier steps first, then the commit with its paths spelled out.]]

local IN_PUSH = [[
This push would publish a secret:
- %s
Removing it in a later commit is not enough. Amend or redo the commit that adds it, then push as a separate command.
If it is no secret, end the line with a comment `planhooks:allow`, and commit that.]]

local MAYBE_IN_PUSH = [[
Only the shell knows which refs this line pushes, and it may publish a secret:
- %s
Spell the refs out, so that only their commits are scanned.]]

local UNSCANNED = [[
Not all of this push was scanned for secrets: %s.
Go ahead only if you know that it holds none.]]

---Denies or asks with a message whose %s stands for a list of places.
---@param say fun(text: string, details: Details)
---@param message string
---@param places Place[]
function leaks.report(say, message, places)
  local lines = {}
  for i, place in ipairs(places) do
    lines[i] = ("%s%s: %s"):format(place.path, place.line and ":" .. place.line or "", place.detail)
  end
  say(message:format(output.list(lines, "\n- ")), { places = places })
end

---@param found Leak[]|PushLeak[]
---@return Place[]
local function places_of(found)
  local places = {}
  for i, leak in ipairs(found) do
    local commit = leak.commit and (" (commit %s)"):format(leak.commit:sub(1, 7)) or ""
    places[i] = { path = leak.path, line = leak.line, label = "secret", detail = leak.what .. commit }
  end
  return places
end

---@class LeakSettings
---@field scanner "builtin"|"gitleaks"
---@field lenient? boolean Scan what can be seen, and do not fail, if the line cannot be predicted.
---@field shared_files? string[] Names of environment files that are meant for git. Their lines are still scanned.

---@generic T: Leak|PushLeak
---@param found T[]
---@param settings LeakSettings
---@return T[]
local function without_shared(found, settings)
  local rest = {}
  for _, leak in ipairs(found) do
    local is_whole_file = leak.what == "an environment file"
    if not (is_whole_file and files.match(leak.path:match("[^/]*$"), settings.shared_files or {})) then
      table.insert(rest, leak)
    end
  end
  return rest
end

---Denies a commit with a secret.
---@param settings LeakSettings
---@return boolean denied
function leaks.check_commit(settings)
  local found, unsure = secrets.scan(settings.scanner, { lenient = settings.lenient })
  found = without_shared(found, settings)
  if #found > 0 then
    leaks.report(output.deny, unsure and MAYBE_IN_COMMIT or IN_COMMIT, places_of(found))
  end
  return #found > 0
end

---Denies a push of the session's own secrets, and leaves older history to the person.
---@param event Event
---@param settings LeakSettings
function leaks.check_push(event, settings)
  local scan, uncommitted, own = secrets.scan_push(settings.scanner, { lenient = settings.lenient }), {}, {}
  local found = without_shared(scan.leaks, settings)
  for _, leak in ipairs(found) do
    if not leak.commit then
      table.insert(uncommitted, leak)
    elseif event.session_start and leak.time >= math.floor(event.session_start) then
      table.insert(own, leak)
    end
  end
  if #uncommitted > 0 then
    return leaks.report(output.deny, IN_COMMIT, places_of(uncommitted)) -- in the words of PreCommit, so that it is said once
  elseif #own > 0 and not scan.unsure then
    return leaks.report(output.deny, IN_PUSH, places_of(own))
  elseif #found > 0 then
    leaks.report(output.ask, scan.unsure and MAYBE_IN_PUSH or IN_PUSH, places_of(found))
  end
  if scan.unscanned then
    output.ask(UNSCANNED:format(scan.unscanned))
  end
end

return leaks
