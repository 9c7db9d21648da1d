-- planhooks.toml says when this rule runs. .planhooks/api.lua lists all that it can call.

---@type Rule
return {
  description = "Keep the agent out of protected files.",
  options = { protected = { "do-not-edit/**" } },
  check = function(event, options)
    for _, path in ipairs(files.filter(event.paths, options.protected)) do
      output.deny(("%s is protected. Ask the person to change it."):format(path))
    end
  end,
}
