local branches = require("lib.branches")
local hits = require("lib.hits")

local LOW_LANE = "This commit trips a hard gate, but the spec %s is in the %s lane:"
local RAISE_LANE = "If %s/ESCALATIONS.md has an entry for this, a person's decision there settles it. "
  .. "If not, set `Lane: high-risk` in %s/SUMMARY.md and follow that lane."

local NO_LANE = "This commit trips a hard gate, and no lane is declared:"
local SET_LANE = "Write %s/SUMMARY.md with `Lane: high-risk`, `Confidence:` and `Reason:`."

local SOFTENED, CHECK_LANE = "This commit trips a softened hard gate:", "Before you push, check that its lane fits."
local DEPENDENCY, CHECK_NEED = "This commit adds a dependency:", "Check that the task needs it, and tell the person."

---@param softened Hit[]
local function remind_of(softened)
  local tripped, dependencies = {}, {}
  for _, hit in ipairs(softened) do
    table.insert(hit.name and dependencies or tripped, hit)
  end
  if #tripped > 0 then
    hits.report(output.context, SOFTENED, tripped, CHECK_LANE)
  end
  if #dependencies > 0 then
    hits.report(output.context, DEPENDENCY, dependencies, CHECK_NEED)
  end
end

---The hits that no person has approved or narrowed.
---@param blocking Hit[]
---@return Hit[]
local function unapproved(blocking)
  local left = {}
  for _, hit in ipairs(blocking) do
    local entry = plans.escalation_for(hit)
    if not (entry and (entry.decision == "approve" or entry.decision == "narrow")) then
      table.insert(left, hit)
    end
  end
  return left
end

---@type Rule
return {
  description = "Denies a commit that trips a hard gate while its spec's lane is below high-risk.",
  options = { require_lane = false, warn_gates = {} },
  check = function(_, options)
    local blocking, softened = hits.scan(options.warn_gates)
    if #blocking + #softened == 0 then
      return
    end
    local spec = plans.active()
    if spec and spec.lane == "high-risk" then
      return
    end
    remind_of(softened)
    local left = unapproved(blocking)
    if #left == 0 then
      return
    elseif spec and spec.lane then
      hits.report(output.deny, LOW_LANE:format(spec.slug, spec.lane), left, RAISE_LANE:format(spec.dir, spec.dir))
    else
      local say = options.require_lane and output.deny or output.context
      hits.report(say, NO_LANE, left, SET_LANE:format(spec and spec.dir or "specs/" .. branches.slug()))
    end
  end,
}
