---What escalation-gate does once there is an escalation to speak of.
local escalations = {}

local WAIT = "Stop, and ask a person to run `planhooks decide %s approve|narrow|reject --spec %s`. "
  .. "The spec's own files stay writable."

local UNREADABLE = [[
An ESCALATIONS.md cannot be read, so it may hide a pending entry, and code may not change.
%s
Stop, and ask a person to mend it.]]

---@param entry Escalation
---@param what string
---@return string
local function about(entry, what)
  return ("%s:%d: %s %s"):format(entry.path, entry.line, entry.id, what)
end

---@param entry Escalation
---@return string
local function wait_for(entry)
  return WAIT:format(entry.id, entry.path:match("^specs/(.*)/") or entry.path:match("([^/]*)/[^/]*$"))
end

---Denies work on code while an entry is pending.
---@param spec Spec
---@param code string[]
---@return boolean denied
function escalations.hold(spec, code)
  local may_hold = #code > 0 and (spec.escalations_fault or #spec.pending > 0)
  if not may_hold or #require("lib.unignored")(code) == 0 then
    return false
  elseif spec.escalations_fault then
    output.deny(UNREADABLE:format(spec.escalations_fault))
    return true
  end
  for _, entry in ipairs(spec.pending) do
    local lines = { about(entry, "is pending, so code may not change."), entry.question }
    if entry.unreadable then
      table.insert(lines, "Its decision does not count: " .. entry.unreadable .. ".")
    end
    output.deny(table.concat(lines, "\n") .. "\n" .. wait_for(entry))
  end
  return true
end

---Denies a commit while an entry is pending, or while it trips a gate that no person has lifted.
---@param event Event
---@param options table
function escalations.check_commit(event, options)
  local hits = require("lib.hits")
  local blocking = hits.scan(options.warn_gates)
  local spec = plans.active(#blocking == 0 and { with = "escalation" } or nil)
  if not spec or escalations.hold(spec, files.filter(event.paths, options.code)) then
    return
  end

  local sorted, entries = hits.by_decision(blocking, spec)
  if entries.reject then
    local lead = about(entries.reject, "rejects this:")
    output.deny(lead .. hits.list(sorted.reject) .. "Take that change out of the commit.")
  elseif entries.pending then
    output.deny(about(entries.pending, "is pending:") .. hits.list(sorted.pending) .. wait_for(entries.pending))
  elseif #sorted.open > 0 and options.open_on_gate then
    local entry = spec.escalate(sorted.open)
    local next_step = entry and ("%s in %s now waits. %s"):format(entry.id, entry.path, wait_for(entry))
      or ("It needs an entry with a decision in %s/ESCALATIONS.md."):format(spec.dir)
    output.deny("This commit trips a hard gate that no person has decided on:" .. hits.list(sorted.open) .. next_step)
  end
end

return escalations
