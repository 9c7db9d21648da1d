local FAULT = [[
Part of %s cannot be understood. Mend it, so that the rules can read all of it.
%s]]

local NOT_OURS = [[
planhooks did not write %s, so it is left alone and the plan has no page. Rename it, or set options.page of this rule.]]

-- Every page says this among its first lines.
local SIGNATURE, HEAD_BYTES = '<meta name="generator" content="planhooks"', 1000

---@param path string
---@return boolean
local function may_replace(path)
  if files.is_link(path) then
    return false
  end
  local readable, old = pcall(files.read, path)
  return readable and (old == nil or old:sub(1, HEAD_BYTES):find(SIGNATURE, 1, true) ~= nil)
end

---@type Rule
return {
  description = "Renders an edited PLAN.md to PLAN.html beside it.",
  options = { page = "PLAN.html" },
  check = function(event, options)
    for _, path in ipairs(event.paths) do
      local page, fault = plans.render(path)
      local target = (path:match("^.*/") or "") .. options.page
      if page and may_replace(target) then
        files.write(target, page)
      elseif page and not state.get(target, "repo") then
        state.set(target, true, "repo")
        output.notify(NOT_OURS:format(target))
      end
      if fault then
        output.context(FAULT:format(path, fault), { path = path })
      end
    end
  end,
}
