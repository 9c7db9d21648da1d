local packets = require("lib.packets")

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

---A line that only formats or unpacks names no file that it writes, and needs no packet.
---@param event Event
---@return boolean
local function edits_code(event)
  local edits = event.tool ~= "Bash"
  for _, command in ipairs(shell.commands()) do
    edits = edits or #command.writes > 0
  end
  return edits and #git.unignored(event.paths) > 0
end

---@param event Event
---@param paths string[] where the packet may be
---@return boolean
local function writes_packet(event, paths)
  local written = #files.filter(event.paths, paths)
  for _, command in ipairs(shell.commands()) do
    written = written + #files.filter(command.writes, paths)
  end
  return written > 0
end

---@type Rule
return {
  description = "Before a code edit or a build, reminds the agent if there is no context packet.",
  options = { packets = packets.PATHS, strict = false },
  check = function(event, options)
    if (not options.strict and output.heard("no packet")) or packets.find(options.packets) then
      return
    end
    if not writes_packet(event, options.packets) and (builds(event.commands) or edits_code(event)) then
      local say = options.strict and output.deny or output.context
      say(NO_PACKET:format(table.concat(options.packets, "\n- ")), "no packet")
    end
  end,
}
