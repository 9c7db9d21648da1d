local packets = require("lib.packets")

local REMINDER = [[
%s, run /check-drift against %s and the changed files: %s.
Answer with `No planning drift found.`, or with:
Planning drift found:
Selected artifact says: …
Current implementation direction is: …
Risk: …
Recommended move: …]]

local AFTER_EDIT = "Code has changed. At the next pause"
local BEFORE_COMMIT = "This commit changes code. Before you push"

---@param lead string
---@param changed string[] oldest first
---@param options table
---@return string
local function reminder(lead, changed, options)
  -- A long list is cut, so the latest come first.
  local existing = {}
  for i = #changed, 1, -1 do
    if files.exists(changed[i]) then
      table.insert(existing, changed[i])
    end
  end
  if #existing < #changed then
    table.insert(existing, ("%d deleted"):format(#changed - #existing))
  end
  local packet = packets.find(options.packets) or "the planning artifacts (no context packet exists)"
  return REMINDER:format(lead, packet, output.list(existing))
end

---Reminds after the first file of a session, and then each time that `every` more have changed.
---@param paths string[]
---@param options table
local function count_edits(paths, options)
  local edited = state.add("edited", paths)
  -- Ignored files do not count, but only git knows them, so it is asked only once enough may have changed.
  if #edited < (state.get("next look") or 1) then
    return
  end
  local code, due = git.unignored(edited), state.get("due") or 1
  if #code >= due then
    output.context(reminder(AFTER_EDIT, code, options), "after " .. due)
    due = #code + options.every
    state.set("due", due)
  end
  state.set("next look", #edited + due - #code)
end

---@type Rule
return {
  description = "After code changes and before a commit of code, reminds the agent to run /check-drift.",
  options = { every = 10, packets = packets.PATHS, strict = false },
  check = function(event, options)
    if event.name == "PreCommit" then
      output.context(reminder(BEFORE_COMMIT, event.paths, options))
    elseif options.strict then
      local code = git.unignored(event.paths)
      if #code > 0 then
        output.deny(reminder(AFTER_EDIT, code, options))
      end
    else
      count_edits(event.paths, options)
    end
  end,
}
