local LEFTOVER = [[
This commit holds a debug leftover:
- %s
Remove it, and stage the file again.]]

---@type Rule
return {
  description = "Denies a commit with a secret, a debug leftover or a failing test, and a push with a secret.",
  options = {
    scanner = "builtin",
    scan_pushes = true,
    debug = {
      {
        paths = { "**/*.py" },
        pattern = [[^\s*(?:[^#"']*[:;]\s*)?(breakpoint\(\)|(?:import|from) i?pdb\b|(?:i?pdb|__import__\(.i?pdb.\))\.set_trace\()]],
      },
      {
        paths = { "**/*.{js,jsx,mjs,cjs,ts,tsx,vue,svelte}", "!**/*.min.js", "!**/{vendor,node_modules}/**" },
        pattern = [[^(?:[^"'`/*]*[;{)])?\s*(debugger)\s*(?:[;}]|//|$)]],
      },
      { paths = { "app/**/*.py" }, pattern = [[^\s*(print\()]] },
    },
    -- pytest expands the variable. An empty cache of its own keeps --last-failed from skipping tests.
    pytest = { "pytest", "-q", "-x", "--tb=short", "--color=no", "-o", "cache_dir=$PLANHOOKS_SCRATCH" },
    -- A test file's name is one of these, with its module's name for the *.
    test_names = { "test_*.py", "*_test.py" },
    -- Where to look for the project's own modules if pytest does not find them.
    import_roots = { ".", "src" },
    -- For other languages: { { paths = { "**/*.go" }, run = { "go", "test", "./..." } } }
    tests = {},
  },
  check = function(event, options)
    if event.name == "PrePush" then
      local scan = options.scan_pushes and secrets.scan_push(options.scanner)
      if scan and (#scan.leaks > 0 or scan.unscanned) then
        require("lib.leaks").judge_push(scan, event)
      end
      return
    end
    local leaks, leftovers = secrets.scan(options.scanner), {}
    for _, kind in ipairs(options.debug) do
      for _, line in ipairs(git.find_added(kind.pattern, kind.paths)) do
        table.insert(leftovers, ("%s:%d: %s"):format(line.path, line.number, line.match))
      end
    end
    if #leaks > 0 then
      require("lib.leaks").deny_commit(leaks)
    end
    if #leftovers > 0 then
      output.deny(LEFTOVER:format(output.list(leftovers, "\n- ")))
    end

    local may_have_tests = #options.tests > 0 or #files.filter(event.paths, "**/*.py") > 0
    if event.range or (may_have_tests and #leaks + #leftovers == 0) then
      require("lib.tests")(event, options)
    end
  end,
}
