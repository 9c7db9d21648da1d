---An agent's settings, in the JSON that lists groups of hooks by event under `hooks`.
local settings = {}

---@param text_of fun(path: string): string? `files.read` or `files.proposed`.
---@param path string
---@return table? nil if the file is absent, or of another form.
function settings.read(text_of, path)
  local is_json, value = pcall(function()
    return path:find("%.json$") and json.decode(text_of(path) or "null")
  end)
  return is_json and type(value) == "table" and type(value.hooks) == "table" and value or nil
end

---@param value any
---@return boolean
function settings.names_planhooks(value)
  return json.encode(value):find("planhooks", 1, true) ~= nil
end

---A copy that keeps only the groups with planhooks in them, and all other settings.
---@param all table
---@return table
function settings.without_other_hooks(all)
  local rest = {}
  for key, value in pairs(all) do
    rest[key] = value
  end
  rest.hooks = {}
  for name, groups in pairs(all.hooks) do
    for _, group in ipairs(type(groups) == "table" and groups or {}) do
      if settings.names_planhooks(group) then
        rest.hooks[name] = rest.hooks[name] or {}
        table.insert(rest.hooks[name], group)
      end
    end
  end
  return rest
end

return settings
