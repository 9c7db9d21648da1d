---Hard-gate hits, as the two rules that act on them see them.
local hits = {}

---The commit's hits: those that block, and those that a manifest has softened.
---@param warn_gates string[]
---@return Hit[] blocking
---@return Hit[] softened
function hits.scan(warn_gates)
  local is_soft, blocking, softened = {}, {}, {}
  for _, gate in ipairs(warn_gates) do
    is_soft[gate:lower()] = true
  end
  for _, hit in ipairs(gates.scan()) do
    table.insert((hit.mode == "warn" or is_soft[hit.gate]) and softened or blocking, hit)
  end
  return blocking, softened
end

---Sorts hits by what the spec's escalations say of them; "open" if none does.
---@param found Hit[]
---@param spec Spec?
---@return table<"open"|Decision, Hit[]> sorted
---@return table<Decision, Escalation> entries the first entry behind each decision
function hits.by_decision(found, spec)
  local sorted = { open = {}, pending = {}, approve = {}, narrow = {}, reject = {} }
  local entries = {}
  for _, hit in ipairs(found) do
    local entry = spec and spec.ruling(hit.gate, hit.path)
    local decision = entry and entry.decision or "open"
    table.insert(sorted[decision], hit)
    entries[decision] = entries[decision] or entry
  end
  return sorted, entries
end

---The hits as lines of a message.
---@param found Hit[]
---@return string
function hits.list(found)
  local lines = {}
  for i, hit in ipairs(found) do
    lines[i] = ("%s: %s%s (%s)"):format(hit.gate, hit.path, hit.line and ":" .. hit.line or "", hit.evidence)
  end
  return "\n- " .. output.list(lines, "\n- ") .. "\n"
end

return hits
