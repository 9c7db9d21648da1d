local NO_PACKET = [[
There is no context packet for this work. Before you build on, write one from the selected slice, at one of:
- %s
A small change that needs no shaping may go on without one.]]

---@param commands Command[]
---@return boolean
local function builds(commands)
  for _, command in ipairs(commands) do
    if #files.filter(command.args, { "--help", "--version" }) == 0 then
      return true
    end
  end
  return false
end

---@type Rule
return {
  description = "Before a code edit or a build, reminds the agent if there is no context packet.",
  options = {
    -- As in planning-drift-check. Sharing the list would load a module on each edit.
    packets = {
      "planning/context-packet.md",
      "planning/agent-context-packet.md",
      "planning/context.md",
      ".agent-context.md",
    },
    strict = false,
  },
  check = function(event, options)
    if not options.strict and output.heard("no packet") then
      return
    end
    for _, path in ipairs(options.packets) do
      if (files.read(path) or ""):find("%S") then
        return
      end
    end
    -- Writing the packet is never held up.
    local written = #files.filter(event.paths, options.packets)
    -- Formatting or unpacking is no edit that needs a packet.
    local edits = event.tool ~= "Bash"
    for _, command in ipairs(shell.commands()) do
      written = written + #files.filter(command.writes, options.packets)
      edits = edits or #command.writes > 0
    end
    if written == 0 and (builds(event.commands) or (edits and #git.unignored(event.paths) > 0)) then
      local say = options.strict and output.deny or output.context
      say(NO_PACKET:format(table.concat(options.packets, "\n- ")), "no packet")
    end
  end,
}
