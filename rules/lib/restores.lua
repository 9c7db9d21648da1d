local FROM_HEAD =
  [[^(?:restore(?: --staged| --worktree| -[SWq]+| --| [^-]\S*)+|checkout(?: -[qf]| HEAD)* (?:\.|-- .+))$]]

---Whether a shell line writes only by having git put files back. After `git restore .`
---the event's paths hold every file of the folder, though few may change.
---@return boolean restores
---@return boolean from_head and names no other revision
return function()
  local restores, from_head = false, true
  for _, command in ipairs(shell.commands()) do
    if #command.writes > 0 then
      if command.program ~= "git" or (command.subcommand ~= "restore" and command.subcommand ~= "checkout") then
        return false, false
      end
      restores, from_head = true, from_head and re.match(table.concat(command.args, " "), FROM_HEAD)
    end
  end
  return restores, restores and from_head
end
