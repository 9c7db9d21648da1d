---@type Rule
return {
  description = "Approves, without a prompt, work that stays inside the analysis session folders.",
  -- The folders are the rule's `paths`.
  options = {
    programs = { "mkdir", "cat", "echo", "printf", "ls", "touch", "cp", "mv", "rm", "tee" },
    -- A file that is only named like a session folder lies in none.
    except = { "*/sessions/*" },
  },
  check = function(event, options)
    if not event.covered or #files.filter(event.paths, options.except) > 0 then
      return
    end
    local is_edit = event.tool == "Write" or event.tool == "Edit"
    if is_edit or (shell.plain() and #shell.commands(options.programs) == #shell.commands()) then
      output.allow("This stays inside the session folders.")
    end
  end,
}
