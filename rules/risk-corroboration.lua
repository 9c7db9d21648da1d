local hits = require("lib.hits")

local SOFTENED = "This commit trips a softened hard gate:%sBefore you push, check that its lane fits."

local DEPENDENCY = "This commit adds a dependency:%sCheck that the task needs it, and tell the person."

local LOW_LANE = "This commit trips a hard gate, but the spec %s is in the %s lane:%s"
  .. "If %s/ESCALATIONS.md has an entry for this, a person's decision there settles it. "
  .. "If not, set `Lane: high-risk` in %s/SUMMARY.md and follow that lane."

local NO_LANE = "This commit trips a hard gate, and no lane is declared:%s"
  .. "Write %s/SUMMARY.md with `Lane: high-risk`, `Confidence:` and `Reason:`."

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
    local tripped, dependencies = {}, {}
    for _, hit in ipairs(softened) do
      table.insert(hit.name and dependencies or tripped, hit)
    end
    if #tripped > 0 then
      output.context(SOFTENED:format(hits.list(tripped)))
    end
    if #dependencies > 0 then
      output.context(DEPENDENCY:format(hits.list(dependencies)))
    end

    local unlifted = {}
    for _, hit in ipairs(blocking) do
      local entry = plans.escalation_for(hit)
      if not (entry and (entry.decision == "approve" or entry.decision == "narrow")) then
        table.insert(unlifted, hit)
      end
    end
    if #unlifted == 0 then
      return
    elseif spec and spec.lane then
      output.deny(LOW_LANE:format(spec.slug, spec.lane, hits.list(unlifted), spec.dir, spec.dir))
    else
      local dir = spec and spec.dir or "specs/" .. ((git.branch() or ""):match("/([^/]+)$") or "<slug>")
      local say = options.require_lane and output.deny or output.context
      say(NO_LANE:format(hits.list(unlifted), dir))
    end
  end,
}
