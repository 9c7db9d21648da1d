---What escalation-gate does once there is an escalation to speak of.
local escalations = {}

---@param entry Escalation
---@return string
local function wait_for(entry)
  return ("Stop, and ask a person to run `planhooks decide %s approve|narrow|reject`. The spec's own files stay writable."):format(
    entry.id
  )
end

---Denies work on code while an entry is pending.
---@param spec Spec
---@param code string[]
---@return boolean denied
function escalations.hold(spec, code)
  local pending = #code > 0 and spec.pending or {}
  if #pending == 0 or #git.unignored(code) == 0 then
    return false
  end
  for _, entry in ipairs(pending) do
    output.deny(
      ("%s:%d: %s is pending, so code may not change.\n%s\n%s%s"):format(
        entry.path,
        entry.line,
        entry.id,
        entry.question or "",
        entry.unreadable and "Its decision does not count: " .. entry.unreadable .. "\n" or "",
        wait_for(entry)
      )
    )
  end
  return true
end

---Denies an edit to an ESCALATIONS.md that does more than add a pending entry.
---@param path string
function escalations.check_edit(path)
  local after = files.proposed(path)
  local fault = "this way of changing it cannot be checked; use the edit tool"
  if after then
    fault = plans.tampered(files.read(path) or "", after)
  end
  if fault then
    output.deny(
      ("%s: %s. You may add a pending entry; only a person may decide, alter or delete one."):format(path, fault)
    )
  end
end

---@param event Event
---@param options table
function escalations.check_commit(event, options)
  local hits = require("lib.hits")
  local blocking = hits.scan(options.warn_gates)
  local spec = plans.active(#blocking == 0 and { with = "escalation" } or nil)
  if not spec or escalations.hold(spec, files.filter(event.paths, options.code)) then
    return
  end
  local sorted = hits.by_decision(blocking, spec)
  if #sorted.reject > 0 then
    local entry = assert(spec.ruling(sorted.reject[1].gate, sorted.reject[1].path))
    output.deny(
      ("%s:%d: a person rejected this in %s:%sTake that change out of the commit."):format(
        entry.path,
        entry.line,
        entry.id,
        hits.list(sorted.reject)
      )
    )
  end
  local waiting = sorted.pending[1] and spec.ruling(sorted.pending[1].gate, sorted.pending[1].path)
  if waiting then
    output.deny(
      ("%s:%d: %s is pending:%s%s"):format(
        waiting.path,
        waiting.line,
        waiting.id,
        hits.list(sorted.pending),
        wait_for(waiting)
      )
    )
  elseif #sorted.open > 0 and options.open_on_gate then
    local entry = spec.escalate(sorted.open)
    output.deny(
      ("This commit trips a hard gate that no person has decided on:%s%s"):format(
        hits.list(sorted.open),
        entry and ("%s in %s now waits. %s"):format(entry.id, entry.path, wait_for(entry))
          or "It needs an entry with a decision in the spec's ESCALATIONS.md."
      )
    )
  end
end

return escalations
