---@type Rule
return {
  description = "Fixes and formats each edited Python file with ruff.",
  options = {
    check = { "ruff", "check", "--fix", "--force-exclude", "--output-format=concise", "--quiet", "--no-cache" },
    format = { "ruff", "format", "--force-exclude", "--quiet", "--no-cache" },
    -- An import is unused until the next edit uses it.
    leave = { "F401" },
  },
  check = function(event, options)
    local edited, before = {}, {}
    for _, path in ipairs(event.paths) do
      before[path] = files.read(path)
      if before[path] then
        table.insert(edited, path)
      end
    end
    if #edited > 0 and exec.which(options.check[1]) then
      require("lib.ruff")(edited, before, options)
    elseif #edited > 0 and not state.get("told") then
      state.set("told", true)
      output.notify(options.check[1] .. " is not installed, so edited Python files are not checked or formatted.")
    end
  end,
}
