-- A rule of the usual size: it looks for leftovers on the lines of an edit.
local leftovers = {
  { name = "breakpoint", pattern = "%f[%w]breakpoint%(" },
  { name = "TODO", pattern = "#%s*TODO" },
}

---@param path string
---@param text string
---@return string[]
local function problems(path, text)
  local found, number = {}, 0
  for line in text:gmatch("[^\n]+") do
    number = number + 1
    for _, leftover in ipairs(leftovers) do
      if line:find(leftover.pattern) then
        found[#found + 1] = path .. ":" .. number .. " " .. leftover.name
      end
    end
  end
  return found
end

local function check(event)
  if event.tool ~= "Write" and event.tool ~= "Edit" then
    return nil
  end
  if not event.path:match("%.py$") then
    return nil
  end
  local found = problems(event.path, event.text or "")
  if #found == 0 then
    return nil
  end
  return string.format("%d problems: %s", #found, table.concat(found, ", "))
end

return check({
  tool = "Write", path = "a.py",
  text = "import os\nbreakpoint()\n# TODO\n",
})
