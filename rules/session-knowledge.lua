local LEAD = "What this project has learned so far."
local LEFT_OUT = "(%d more lines were left out; read %s for them.)"
-- Room for the lead, the rule's name and what is said of each file.
local RESERVED = 300

---A file's text without its comments, or nil if it is only headings or a template that nobody has filled in.
---@param path string
---@param entry string matches an entry, in a file that has the marks of a template
---@param template string matches those marks
---@return string?
local function filled(path, entry, template)
  local text = (files.read(path) or ""):gsub("<!%-%-.-%-%->\n*", "")
  local head = text:sub(1, 20000):lower():gsub("\n#+%s*entries%s*\n", "\n")
  local has_text = ("\n" .. head):find("\n%s*[^#%s]")
  return has_text and (re.match(head, entry) or not re.match(head, template)) and text or nil
end

---The room that a text takes, in the UTF-16 units that hosts count.
---@param text string
---@return integer
local function size(text)
  return #text:gsub("[\240-\247]", "xx"):gsub("[\128-\191]", "")
end

---A file's text under its name, cut at a line's end to fit the room.
---@param path string
---@param text string?
---@param room integer
---@return string
local function section(path, text, room)
  if not text then
    return ""
  end
  local kept = 0
  for line in text:sub(1, 4 * math.max(room, 0)):gmatch("[^\n]*\n?") do
    room = room - size(line)
    if room <= 0 then
      break
    end
    kept = kept + #line
  end
  local _, lines = text:sub(kept + 1):gsub("[^\n]+", "")
  return ("\n\n%s:\n%s%s"):format(path, text:sub(1, kept), lines > 0 and LEFT_OUT:format(lines, path) or "")
end

---@type Rule
return {
  description = "Loads the knowledge base's index and critical patterns at the start of a session.",
  options = { index = "docs/solutions/INDEX.md", patterns = "docs/solutions/critical-patterns.md" },
  check = function(event, options)
    if not (files.exists(options.index) or files.exists(options.patterns)) then
      return
    end
    local row_or_link = [[(?m)^\s*\|.*\n\s*\|\s*[^\s|:_-]|^\s*[-*] \[.*\]\(]]
    local index = filled(options.index, row_or_link, [[(?m)(?:^|[^\d,.])0 total entries|_\((?:empty|none)|^\s*\|]])
    local patterns = filled(options.patterns, [[(?m)^##+ ]], [[_\((?:empty|none)]])
    if index or patterns then
      local room = event.context_limit - RESERVED - 2 * (#options.index + #options.patterns)
      local critical = section(options.patterns, patterns, room)
      output.context(LEAD .. critical .. section(options.index, index, room - size(critical)))
    end
  end,
}
