---Whether a word of the list opens the text, or follows a word that hands over an order.
---@param text string
---@param verbs string[]
---@return boolean
local function gives_order(text, verbs)
  local is_verb = {}
  for _, verb in ipairs(verbs) do
    is_verb[verb] = true
  end
  local leads = " please pls let's lets now then and also to you just ahead should must we ok okay so "
  local opens = true
  for word, after in text:gmatch("([%w']+)([^%w']*)") do
    if opens and is_verb[word] then
      return true
    end
    opens = after:find("[.,:;!?\n]%s") ~= nil
      or after:find("\n") ~= nil
      or leads:find(" " .. word .. " ", 1, true) ~= nil
  end
  return false
end

---"Can you add …?" is an order; other questions are not.
---@param text string
---@return boolean
local function is_question(text)
  local first, second = text:match("^%W*(%a+)[%a']*%s*(%a*)")
  local function among(words)
    return first ~= nil and words:find(" " .. first .. " ", 1, true) ~= nil
  end
  if among(" can could would will ") and (second == "you" or second == "we") then
    return text:find("^%W*%a+ %a+ explain") ~= nil or text:find("^%W*%a+ %a+ tell") ~= nil
  end
  return among(" why what how where which who is are does did explain describe tell show ")
    or (text:find("?%s*$") ~= nil and not text:find("[.!]%s") and not text:find("please", 1, true))
end

---@param text string
---@param words string[]
---@return boolean
local function mentions(text, words)
  for _, word in ipairs(words) do
    if text:find("%f[%w]" .. word:gsub("%p", "%%%0") .. "%f[%W]") then
      return true
    end
  end
  return false
end

---@type Rule
return {
  description = "When a prompt asks for implementation and names no plan, asks for a lane or a plan first.",
  options = {
    verbs = {
      "implement",
      "add",
      "build",
      "create",
      "fix",
      "refactor",
      "rewrite",
      "write",
      "change",
      "update",
      "remove",
      "delete",
      "migrate",
      "integrate",
      "rename",
      "replace",
      "make",
      "develop",
      "port",
      "extend",
      "convert",
    },
    plan_words = { "plan", "spec", "specs", "tasks.md" },
  },
  check = function(event, options)
    -- The order stands at the start; a long prompt is mostly pasted text.
    local text = (event.prompt or ""):sub(1, 4000):lower()
    if text:find("^%s*/") or text:find("^%s*<task%-notification>") then
      return
    end
    if is_question(text) or not gives_order(text, options.verbs) or mentions(text, options.plan_words) then
      return
    end
    local spec = plans.active({ guess = true })
    if spec and (spec.lane == "tiny" or #spec.plans > 0) then
      return
    elseif spec and spec.lane then
      output.context(
        ("The spec %s is in the %s lane and has no active plan. Before you change code, write %s/PLAN.md with `status: active` and the files of each task."):format(
          spec.slug,
          spec.lane,
          spec.dir or "specs/" .. spec.slug
        )
      )
    else
      output.context(
        ("This asks for implementation, and no lane is set. Before you change code, write specs/%s/SUMMARY.md with `Lane:` (tiny, normal or high-risk), `Confidence:` and `Reason:`, and work on a branch named after it."):format(
          spec and spec.slug or "<slug>"
        )
      )
    end
  end,
}
