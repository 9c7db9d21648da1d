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

---Sorts hits by what the escalations say of them; "open" if none does.
---@param found Hit[]
---@return table<"open"|Decision, Hit[]> sorted
---@return table<Decision, Escalation> entries the first entry behind each decision
function hits.by_decision(found)
  local sorted = { open = {}, pending = {}, approve = {}, narrow = {}, reject = {}, answered = {} }
  local entries = {}
  for _, hit in ipairs(found) do
    local entry = plans.escalation_for(hit)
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

---What a person can do about hits that have no entry, as in CI.
---@param found Hit[]
---@param spec Spec
---@return string
function hits.how_to_decide(found, spec)
  local commands, seen = {}, {}
  for _, hit in ipairs(found) do
    if not seen[hit.gate] then
      seen[hit.gate] = true
      table.insert(commands, ("`planhooks decide %s approve --spec %s`"):format(hit.gate, spec.slug))
    end
  end
  return ("To allow it, a person runs %s and commits %s/ESCALATIONS.md."):format(output.list(commands), spec.dir)
end

return hits
