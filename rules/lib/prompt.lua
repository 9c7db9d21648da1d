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
---@param options table scope-gate's
---@return boolean
return function(prompt, options)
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
