---@param lead string
---@param changed string[]
---@param options table
---@return string
local function reminder(lead, changed, options)
  local packet = require("lib.packet")
  local found = packet.find(#options.packets > 0 and options.packets or packet.places)
  return ([[
%s, run /check-drift against %s and the changed files: %s.
Answer with `No planning drift found.`, or with:
Planning drift found:
Selected artifact says: …
Current implementation direction is: …
Risk: …
Recommended move: …]]):format(
    lead,
    found or "the planning artifacts (no context packet exists)",
    output.list(changed)
  )
end

---@type Rule
return {
  description = "After code changes and before a commit of code, reminds the agent to run /check-drift.",
  -- With no packets listed, the usual four places count.
  options = { every = 10, packets = {}, strict = false },
  check = function(event, options)
    if event.name == "PreCommit" then
      return output.context(reminder("This commit changes code. Before you push", event.paths, options))
    end
    local edited = options.strict and event.paths or state.add("edited", event.paths)
    local due = options.strict and 1 or state.get("due") or 1
    local code = #edited >= due and git.unignored(edited) or {}
    if #code >= due then
      state.set("due", #code + options.every)
      local say = options.strict and output.deny or output.context
      say(reminder("Code has changed. At the next pause", code, options), "after " .. due)
    end
  end,
}
