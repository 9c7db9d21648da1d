---The context packet: the one file that tells an agent what to build.
local packet = {}

---@type string[]
packet.places = {
  "planning/context-packet.md",
  "planning/agent-context-packet.md",
  "planning/context.md",
  ".agent-context.md",
}

---The first of the places that holds more than blank lines.
---@param places string[]
---@return string?
function packet.find(places)
  for _, path in ipairs(places) do
    if (files.read(path) or ""):find("%S") then
      return path
    end
  end
end

return packet
