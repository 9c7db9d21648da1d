local hits = require("lib.hits")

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
    local lane = spec and spec.lane
    if lane == "high-risk" then
      return
    end
    if #softened > 0 then
      output.context(
        "This commit trips a softened hard gate:" .. hits.list(softened) .. "Before you push, check that its lane fits."
      )
    end

    local sorted, undecided = hits.by_decision(blocking, spec), {}
    for _, decision in ipairs({ "open", "pending", "reject" }) do
      for _, hit in ipairs(sorted[decision]) do
        undecided[#undecided + 1] = hit
      end
    end
    if #undecided == 0 then
      return
    elseif spec and lane then
      output.deny(
        ("This commit trips a hard gate, but the spec %s is in the %s lane:%sSet `Lane: high-risk` in %s/SUMMARY.md and follow that lane, or ask a person to narrow the hit."):format(
          spec.slug,
          lane,
          hits.list(undecided),
          spec.dir
        )
      )
    else
      local say = options.require_lane and output.deny or output.context
      say(
        ("This commit trips a hard gate, and no lane is declared:%sWrite specs/%s/SUMMARY.md with `Lane: high-risk`, `Confidence:` and `Reason:`."):format(
          hits.list(undecided),
          spec and spec.slug or (git.branch() or ""):match("/([^/]+)$") or "<slug>"
        )
      )
    end
  end,
}
