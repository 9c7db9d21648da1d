-- What a rule says about the secrets of a commit or a push, and whether it denies or asks.
local leaks = {}

local IN_COMMIT = [[
This commit holds a secret:
- %s
Take it out and read it from the environment. If it is no secret, end the line with a comment `planhooks:allow`.]]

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

---@param found Leak[]|PushLeak[]
---@return string
local function list(found)
  local items = {}
  for i, leak in ipairs(found) do
    local commit = leak.commit and (" (commit %s)"):format(leak.commit:sub(1, 7)) or ""
    items[i] = ("%s%s: %s%s"):format(leak.path, leak.line and ":" .. leak.line or "", leak.what, commit)
  end
  return output.list(items, "\n- ")
end

---Denies a commit that holds the leaks.
---@param found Leak[]|PushLeak[]
function leaks.deny_commit(found)
  output.deny(IN_COMMIT:format(list(found)))
end

---Denies a push of the session's own secrets, and leaves older history to the person.
---@param scan PushScan
---@param event Event
function leaks.judge_push(scan, event)
  local pending, own = {}, {}
  for _, leak in ipairs(scan.leaks) do
    if not leak.commit then
      table.insert(pending, leak)
    elseif event.session_start and leak.time >= math.floor(event.session_start) then
      table.insert(own, leak)
    end
  end
  if #pending > 0 then
    return leaks.deny_commit(pending) -- in the words of PreCommit, so that it is said once
  elseif #own > 0 and not scan.unsure then
    return output.deny(IN_PUSH:format(list(own)))
  elseif #scan.leaks > 0 then
    output.ask((scan.unsure and MAYBE_IN_PUSH or IN_PUSH):format(list(scan.leaks)))
  end
  if scan.unscanned then
    output.ask(UNSCANNED:format(scan.unscanned))
  end
end

return leaks
