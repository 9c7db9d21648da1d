---@param places {path: string, line: integer?, what: string}[]
---@param lead string
---@param advice string
---@return boolean denied
local function deny_at(places, lead, advice)
  local lines = {}
  for i, place in ipairs(places) do
    lines[i] = ("%s%s: %s"):format(place.path, place.line and ":" .. place.line or "", place.what)
  end
  if #lines > 0 then
    output.deny(("%s\n- %s\n%s"):format(lead, output.list(lines, "\n- "), advice))
  end
  return #lines > 0
end

---@type Rule
return {
  description = "Denies a commit with a secret, a debug leftover or a failing test.",
  options = {
    scanner = "builtin",
    debug = {
      {
        paths = { "**/*.py" },
        pattern = [[^\s*(?:[^#"']*[:;]\s*)?(breakpoint\(\)|(?:import|from) i?pdb\b|i?pdb\.set_trace\()]],
      },
      {
        paths = { "**/*.{js,jsx,mjs,cjs,ts,tsx,vue,svelte}", "!**/*.min.js", "!**/{vendor,node_modules}/**" },
        pattern = [[^(?:[^"'`/*]*[;{)])?\s*(debugger)\s*(?:[;}]|//|$)]],
      },
      { paths = { "app/**/*.py" }, pattern = [[^\s*(print\()]] },
    },
    pytest = { "pytest", "-q", "-x", "--tb=short", "-p", "no:cacheprovider" },
    -- For other languages: { { paths = { "**/*.go" }, run = { "go", "test", "./..." } } }
    tests = {},
  },
  check = function(event, options)
    local leftovers = {}
    for _, kind in ipairs(options.debug) do
      for _, line in ipairs(git.find_added(kind.pattern, kind.paths)) do
        leftovers[#leftovers + 1] = { path = line.path, line = line.number, what = line.match }
      end
    end
    local leaked = deny_at(
      secrets.scan(options.scanner),
      "This commit holds a secret:",
      "Take it out and read it from the environment. If it is no secret, end the line with a comment `planhooks:allow`."
    )
    local untidy = deny_at(leftovers, "This commit holds a debug leftover:", "Remove it, and stage the file again.")
    if
      (event.range or not (leaked or untidy))
      and (#options.tests > 0 or event.range or #files.filter(event.paths, "**/*.py") > 0)
    then
      require("lib.tests").run(event, options)
    end
  end,
}
