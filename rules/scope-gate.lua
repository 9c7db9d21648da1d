local branches = require("lib.branches")

local NO_PLAN = "The spec %s is in the %s lane and has no active plan. "
  .. "Before you change code, write %s/PLAN.md with `status: active` and the files of each task."

local NO_LANE = "This asks for implementation, and no lane is set. Before you change code, write specs/%s/SUMMARY.md "
  .. "with `Lane:` (tiny, normal or high-risk), `Confidence:` and `Reason:`, and work on a branch named after it."

-- A long prompt is mostly pasted text, with the order before or after it.
local BYTES_AT_EACH_END = 2000

local PASTED_LINE = [[(?m)^(?:\t|    |[>$=]|\s*\[?(?:(?:error|warning|help|hint|info|fatal)[\]:\[]|\d{4}-|\S+:\d)).*]]
local QUESTION = [[^\W*(?:(?:ok|so|and|but|also|hey),? )*(?:%s)\b]]
local ORDER = [[^\W*(?:(?:%s)\s+)*(?:(?:%s)[*_.!]*(?:$|\s+)|(?:%s) an? )(.*)]]
local CHORE = [[^(?:me |up )?(?:(?:an?|the|this|new|short) )*(?:%s)(?:\W*$| (?:for|of|on|to|with|and|from|called)\b)]]

-- "When it fails, add a retry" and "Explain it, then fix it" open like questions, and are orders.
local JOINT_IN_QUESTION = [[[,:]\s|\s(?:then|please)\s]]
local JOINT = JOINT_IN_QUESTION .. [[|\s(?:and|-|—)\s]]

---What the person wrote themselves, in lower case: no code blocks, quotes or lines of a log.
---@param prompt string
---@return string
local function own_words(prompt)
  local text = prompt:gsub("```.-```", "\n")
  if #text > 2 * BYTES_AT_EACH_END then
    text = text:sub(1, BYTES_AT_EACH_END) .. "\n" .. text:sub(-BYTES_AT_EACH_END)
  end
  return re.replace(text:lower():gsub("’", "'"), PASTED_LINE, "")
end

---@param sentence string
---@param options table
---@return boolean
local function gives_order(sentence, options)
  local is_question = re.match(sentence, QUESTION:format(options.questions))
  if is_question and sentence:find("?%s*$") then
    return false
  end
  for clause in re.replace(sentence, is_question and JOINT_IN_QUESTION or JOINT, "\n"):gmatch("[^\n]+") do
    local _, object = re.find(clause, ORDER:format(options.leads, options.verbs, options.wishes))
    if object and not re.match(object, CHORE:format(options.chores)) then
      return true
    end
  end
  return false
end

---Whether a prompt asks for implementation and refers to no plan.
---@param prompt string
---@param options table
---@return boolean
local function asks_for_unplanned_work(prompt, options)
  if prompt:find("^%s*/[%w:_-]+%f[%s%z]") or prompt:find("^%s*<task%-notification>") then
    return false
  end
  local text = re.replace(own_words(prompt), [[\b(?:]] .. options.idioms .. [[)\b]], "it")
  if re.match(text, [[\b(?:]] .. options.plans .. [[)\b]]) then
    return false
  end
  for sentence in text:gsub("([.!?;])%s", "%1\n"):gmatch("[^\n]+") do
    if gives_order(sentence, options) then
      return true
    end
  end
  return false
end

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
    if not asks_for_unplanned_work(event.prompt or "", options) then
      return
    end
    local spec = plans.active({ guess = true })
    if spec and (spec.lane == "tiny" or #spec.plans > 0) then
      return
    elseif spec and spec.lane then
      output.context(NO_PLAN:format(spec.slug, spec.lane, spec.dir))
    else
      output.context(NO_LANE:format(spec and spec.slug or branches.slug()))
    end
  end,
}
