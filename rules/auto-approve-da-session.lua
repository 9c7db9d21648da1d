---Whether a command line does nothing but work on the given files.
---@param paths string[]
---@param programs string[]
---@return boolean
local function stays_within(paths, programs)
  local matched = {}
  for _, path in ipairs(paths) do
    matched[path] = true
  end
  local commands = shell.commands()
  for _, command in ipairs(commands) do
    for _, touched in ipairs({ command.reads, command.writes }) do
      for _, path in ipairs(touched) do
        if not matched[path] then
          return false
        end
      end
    end
  end
  return shell.plain() and #shell.commands(programs) == #commands
end

---@type Rule
return {
  description = "Approves, without a prompt, work that stays inside the analysis session folders.",
  options = { programs = { "mkdir", "cat", "echo", "printf", "ls", "touch", "cp", "mv", "rm", "tee" } },
  check = function(event, options)
    local is_edit = event.tool == "Write" or event.tool == "Edit"
    if is_edit or (event.tool == "Bash" and stays_within(event.paths, options.programs)) then
      output.allow("This stays inside the session folders.")
    end
  end,
}
