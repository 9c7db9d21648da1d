local NO_PLAN = "The spec %s is in the %s lane and has no active plan. "
  .. "Before you change code, write %s/PLAN.md with `status: active` and the files of each task."

local NO_LANE = "This asks for implementation, and no lane is set. Before you change code, write specs/%s/SUMMARY.md "
  .. "with `Lane:` (tiny, normal or high-risk), `Confidence:` and `Reason:`, and work on a branch named after it."

---@type Rule
return {
  description = "When a prompt asks for implementation and names no plan, asks for a lane or a plan first.",
  -- Each is a Go regular expression, for a prompt in lower case. An order is leads, then a verb or a wish, and no chore.
  options = {
    leads = "please|pls|kindly|hey|ok|okay|yes|so|now|next|first|just|also|go|ahead|and|then|try|to|help me|time|"
      .. "maybe|i think|let'?s|let us|your (?:task|job) is|(?:can|could|would|will) (?:you|we)|"
      .. "(?:i|we|you)(?:'d| would)? (?:need|want|like|have|should|must)(?: you)?",
    verbs = "implement|add|build|create|fix|refactor|rewrite|write|change|update|remove|delete|migrate|integrate|"
      .. "rename|replace|make|develop|port|extend|convert|upgrade|bump|move|split|extract|introduce|support|handle|"
      .. "enable|disable|optimi[sz]e|improve|rework|redesign|patch|modify|swap|drop|set up|wire|clean up|speed up",
    wishes = "(?:i|we)(?:'d| would)? (?:need|want|like)",
    chores = "commit|pr|pull request|branch|tag|issue|summary|overview|explanation|diagram",
    questions = "why|what|how|where|when|which|who|is|are|does|did|should|do (?:i|we|you)|(?:can|could) i|"
      .. "(?:(?:please|can you|could you) )*(?:explain|describe|tell|show)",
    plans = [[plans?|specs?|tasks\.md|(?:task|wave) \d+|t\d{3}]],
    -- Phrases in which a verb gives no order, or "plan" means something else.
    idioms = [[make (?:sure|sense)|move on|update me|port \d+|build and (?:run|test)|]]
      .. [[(?:build|update|change|patch|fix|port) (?:failed|fails|is|was|has|passed|succeeded)|]]
      .. [[(?:pricing|subscription|billing|paid|free|pro|query|openapi|users) (?:plan|spec)s?|\w+[._]spec\.\w+]],
  },
  check = function(event, options)
    if not require("lib.prompt")(event.prompt or "", options) then
      return
    end
    local spec = plans.active({ guess = true })
    if spec and (spec.lane == "tiny" or #spec.plans > 0) then
      return
    elseif spec and spec.lane then
      output.context(NO_PLAN:format(spec.slug, spec.lane, spec.dir))
    else
      output.context(NO_LANE:format(spec and spec.slug or (git.branch() or ""):match("/([^/]+)$") or "<slug>"))
    end
  end,
}
