---The context packet: the brief that the agent builds from.
local packets = {}

---Where it may be, by default.
packets.PATHS = {
  "planning/context-packet.md",
  "planning/agent-context-packet.md",
  "planning/context.md",
  ".agent-context.md",
}

---The first of the paths whose file is not blank.
---@param paths string[]
---@return string?
function packets.find(paths)
  for _, path in ipairs(paths) do
    if (files.read(path) or ""):find("%S") then
      return path
    end
  end
end

return packets
