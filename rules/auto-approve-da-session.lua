---@type Rule
return {
  description = "Approves, without a prompt, work that stays inside the analysis session folders.",
  -- The folders are the rule's `paths`.
  options = { programs = { "mkdir", "cat", "echo", "printf", "ls", "touch", "cp", "mv", "rm", "tee" } },
  check = function(event, options)
    local is_edit = event.tool == "Write" or event.tool == "Edit"
    if event.covered and (is_edit or (shell.plain() and #shell.commands(options.programs) == #shell.commands())) then
      output.allow("This stays inside the session folders.")
    end
  end,
}
