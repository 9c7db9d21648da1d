-- The host waits 1.5 s, which must hold two questions to git.
local GIT_SECONDS = 0.6

---@param name string
---@param value any
---@return string
local function bullet(name, value)
  return ("- %s: %s\n"):format(name, (tostring(value or "n/a"):gsub("%c+", " "):gsub("<", "&lt;")))
end

---A fact that cannot be found out does not cost the entry.
---@param event Event
---@return string
local function entry_for(event)
  local has_log, log = pcall(git.log, 1, { timeout = GIT_SECONDS })
  local commit = has_log and log[1]
  local has_spec, spec = pcall(plans.active, { timeout = GIT_SECONDS })
  local has_task, task = pcall(function()
    return spec and spec.next_task
  end)
  return ("### %s\n"):format(event.date)
    .. bullet("session_id", event.session)
    .. bullet("exit", event.reason)
    .. bullet("branch", git.branch())
    .. bullet("last_commit", not has_log and "unknown" or commit and commit.short .. " " .. commit.subject)
    .. bullet("user_turns", event.turns)
    .. bullet("spec", not has_spec and "unknown" or spec and spec.slug)
    .. bullet("next_task", not (has_spec and has_task) and "unknown" or task and task.id .. " " .. task.title)
end

---The text with an entry at the end of the section under a heading, which is added if it is missing.
---@param text string
---@param heading string
---@param entry string
---@return string
local function with_entry(text, heading, entry)
  local _, start = ("\n" .. text:lower()):find("\n" .. heading:lower():gsub("%p", "%%%0") .. "%f[%s%z]")
  local stop = start and text:find("\n##?%s", start) or #text
  local before, after = text:sub(1, stop), text:sub(stop + 1)
  local gap = (before == "" or before:sub(-2) == "\n\n") and "" or before:sub(-1) == "\n" and "\n" or "\n\n"
  return before .. gap .. (start and "" or heading .. "\n\n") .. entry .. (after == "" and "" or "\n" .. after)
end

---@type Rule
return {
  description = "At the end of a session, appends where it stopped to specs/STATE.md.",
  options = { file = "specs/STATE.md", heading = "## Session End Log" },
  check = function(event, options)
    if not files.exists(options.file) then
      return
    end
    local entry = entry_for(event)
    files.update(options.file, function(text)
      local is_logged = event.session and text:find(bullet("session_id", event.session), 1, true)
      return is_logged and text or with_entry(text, options.heading, entry)
    end)
  end,
}
