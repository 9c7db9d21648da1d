---A file's text without its comments, or nil if it holds no entry.
---@param path string
---@param is_entry fun(line: string, previous: string): boolean
---@return string?
local function entries_of(path, is_entry)
  local text = re.replace(files.read(path) or "", "(?s)<!--.*?-->\n*", "")
  local lower = text:lower()
  if lower:find("%f[%d]0%s+total entries") then
    return nil
  end
  local has_placeholder, previous = lower:find("_%(empty") or lower:find("_%(none"), ""
  for line in lower:gmatch("[^\n]*%S[^\n]*") do
    if (has_placeholder and is_entry(line, previous)) or (not has_placeholder and not line:find("^%s*#")) then
      return text
    end
    previous = line
  end
end

---@param line string
---@param previous string
---@return boolean
local function is_index_row(line, previous)
  local is_row = line:find("^%s*|") and previous:find("^%s*|")
  return is_row ~= nil and line:find("%w") ~= nil and not line:find("_%(")
end

---@param line string
---@return boolean
local function is_pattern_heading(line)
  return line:find("^##%s+%[") ~= nil
end

---A file's text under its name, cut at a line's end to fit the room.
---@param path string
---@param text string?
---@param room integer
---@return string
local function section(path, text, room)
  if not text then
    return ""
  elseif #text <= room then
    return ("\n\n%s:\n%s"):format(path, text)
  end
  local kept = text:sub(1, math.max(room, 0)):match("^.*\n") or ""
  local _, lines = text:sub(#kept + 1):gsub("[^\n]+", "")
  return ("\n\n%s:\n%s(%d more lines were left out; read %s for them.)"):format(path, kept, lines, path)
end

---@type Rule
return {
  description = "Loads the knowledge base's index and critical patterns at the start of a session.",
  options = { index = "docs/solutions/INDEX.md", patterns = "docs/solutions/critical-patterns.md" },
  check = function(event, options)
    local index, patterns = entries_of(options.index, is_index_row), entries_of(options.patterns, is_pattern_heading)
    if index or patterns then
      local room = event.context_limit - 300 - 2 * (#options.index + #options.patterns)
      local critical = section(options.patterns, patterns, room)
      output.context(
        "What this project has learned so far." .. critical .. section(options.index, index, room - #critical)
      )
    end
  end,
}
