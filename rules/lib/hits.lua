---Hard-gate hits, as the two rules that act on them see them.
local hits = {}

---The commit's hits: those that block, and those that only warn.
---@param warn_gates string[]
---@return Hit[] blocking
---@return Hit[] softened
function hits.scan(warn_gates)
  local blocking, softened = {}, {}
  for _, hit in ipairs(gates.scan(warn_gates)) do
    table.insert(hit.mode == "warn" and softened or blocking, hit)
  end
  return blocking, softened
end

---Lists hits between the line that names the problem and the one that gives the next step.
---@param say fun(text: string, details: Details) such as output.deny
---@param problem string
---@param found Hit[]
---@param next_step string
function hits.report(say, problem, found, next_step)
  local lines, places = {}, {}
  for i, hit in ipairs(found) do
    lines[i] = ("%s: %s%s (%s)"):format(hit.gate, hit.path, hit.line and ":" .. hit.line or "", hit.evidence)
    places[i] = { path = hit.path, line = hit.line, label = hit.gate, detail = hit.evidence }
  end
  say(("%s\n- %s\n%s"):format(problem, output.list(lines, "\n- "), next_step), { places = places })
end

return hits
