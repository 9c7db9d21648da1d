local FAULT = [[
Part of %s cannot be understood. Mend it, so that the rules can read all of it.
%s]]

local NOT_OURS = [[
planhooks did not write %s, so it is left alone and the plan has no page. Rename it, or set options.page of this rule.]]

-- Every page says this among its first lines.
local SIGNATURE, HEAD_BYTES = '<meta name="generator" content="planhooks"', 1000

---@param path string
---@return string? old # nil if there is no page yet
---@return boolean ours
local function read_page(path)
  if files.is_link(path) then
    return nil, false
  end
  local readable, old = pcall(files.read, path)
  if not readable or (old and not old:sub(1, HEAD_BYTES):find(SIGNATURE, 1, true)) then
    return nil, false
  end
  return old, true
end

---@param path string
---@param page_name string
---@return string
local function page_of(path, page_name)
  local folder, name = path:match("^(.-)([^/]*)$")
  return folder .. page_name:gsub("{name}", function()
    return (name:gsub("%.[^.]*$", ""))
  end)
end

---@param path string
---@param target string
local function render(path, target)
  local old, ours = read_page(target)
  local page, fault = plans.render(path, old)
  if page and ours then
    files.write(target, page)
  elseif page and not state.get(target, "repo") then
    state.set(target, true, "repo")
    output.notify(NOT_OURS:format(target))
  end
  if fault then
    output.context(FAULT:format(path, fault), { path = path })
  end
end

---A page shows the lane, which the summary beside its plan declares.
---@param folder string
---@param page_name string
local function refresh_lane(folder, page_name)
  local path = folder .. (files.exists(folder .. "PLAN.md") and "PLAN.md" or "plan.md")
  local target = page_of(path, page_name)
  local page = read_page(target) and plans.render(path)
  if page then
    files.write(target, page)
  end
end

---@type Rule
return {
  description = "Renders an edited PLAN.md to PLAN.html beside it.",
  options = { page = "PLAN.html" },
  check = function(event, options)
    for _, path in ipairs(event.paths) do
      if path:lower():find("/summary%.md$") then
        refresh_lane(path:match("^.*/"), options.page)
      else
        render(path, page_of(path, options.page))
      end
    end
  end,
}
