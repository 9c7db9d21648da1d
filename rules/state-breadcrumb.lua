---@param value any
---@return string
local function one_line(value)
  return (tostring(value):gsub("%c+", " "):gsub("<", "&lt;"))
end

---@param event Event
---@return string
local function entry_for(event)
  -- A spec that cannot be read must not cost the entry.
  local _, where = pcall(function()
    local spec = plans.active()
    return { slug = spec and spec.slug, task = spec and spec.next_task }
  end)
  local fault = type(where) == "string" and "unknown (" .. where .. ")" or nil
  local commit = git.log(1)[1]
  local lines = { "### " .. event.date }
  for _, field in ipairs({
    { "session_id", event.session or "unknown" },
    { "exit", event.reason or "unknown" },
    { "branch", git.branch() or "n/a" },
    { "last_commit", commit and commit.short .. " " .. commit.subject or "n/a" },
    { "user_turns", event.turns or "unknown" },
    { "spec", fault or where.slug or "n/a" },
    { "next_task", fault or where.task and where.task.id .. " " .. where.task.title or "n/a" },
  }) do
    lines[#lines + 1] = ("- %s: %s"):format(field[1], one_line(field[2]))
  end
  return table.concat(lines, "\n") .. "\n"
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
      if event.session and text:find("- session_id: " .. one_line(event.session) .. "\n", 1, true) then
        return text
      end
      local has_heading = text:lower():find(options.heading:lower(), 1, true)
      return text
        .. (text:sub(-1) == "\n" and "\n" or "\n\n")
        .. (has_heading and "" or options.heading .. "\n\n")
        .. entry
    end)
  end,
}
