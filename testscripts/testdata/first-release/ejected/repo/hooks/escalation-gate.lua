---@type Rule
return {
  description = "Stops code edits and commits while an escalation waits for a person, and opens one on a hard gate.",
  options = { open_on_gate = true, warn_gates = {}, code = files.code_globs() },
  check = function(event, options)
    if event.name == "PreCommit" then
      return require("lib.escalations").check_commit(event, options)
    end
    if #event.commands > 0 then
      require("lib.tampering").check_commands()
    end
    for _, path in ipairs(event.paths) do
      if path:lower():find("^specs/.+/escalations%.md$") then
        require("lib.tampering").check_edit(path)
      end
    end
    local code = files.filter(event.paths, options.code)
    local spec = #code > 0 and plans.active({ with = "escalation" })
    if spec then
      require("lib.escalations").hold(spec, code)
    end
  end,
}
