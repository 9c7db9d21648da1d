---@type Rule
return {
  description = "After code changes and before a commit of code, reminds the agent to run /check-drift.",
  options = {
    every = 10,
    -- As in pre-build-context-check. Sharing the list would load a module on each edit.
    packets = {
      "planning/context-packet.md",
      "planning/agent-context-packet.md",
      "planning/context.md",
      ".agent-context.md",
    },
    strict = false,
  },
  check = function(event, options)
    if event.name == "PreCommit" then
      require("lib.drift").before_commit(event.paths, options)
    elseif options.strict then
      require("lib.drift").after_each_edit(event.paths, options)
    else
      local edited = state.add("edited", event.paths)
      if #edited >= (state.get("next look") or 1) then
        require("lib.drift").after_edits(edited, options)
      end
    end
  end,
}
