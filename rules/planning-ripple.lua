local RIPPLE = [[
%s is a planning artifact. Check that what lies downstream still agrees with it: %s.
%s]]

local MAIN_LINE = "frame → requirements and selected shape → breadboard → slices → context packet"

---@param path string
---@return table<string, any>
local function front_matter(path)
  local ok, fields = pcall(files.front_matter, path)
  if ok then
    return fields or {}
  end
  -- Front matter that is not valid YAML may still mark an artifact.
  local plain, head = {}, (files.read(path) or ""):match("^%s*%-%-%-(.-\n)%-%-%-") or ""
  for key, value in head:lower():gmatch("\n([%w_]+):[ \t]*([^%s]*)") do
    plain[key] = value
  end
  return plain
end

---@param path string
---@param options table
---@return boolean
local function is_artifact(path, options)
  if files.match(path, options.artifacts) then
    return true
  elseif not (files.read(path) or ""):find("^%s*%-%-%-") then
    return false
  end
  local fields = front_matter(path)
  for _, marker in ipairs(options.markers) do
    if tostring(fields[marker]):lower() == "true" then
      return true
    end
  end
  return false
end

---A name in a form in which whole words can be searched for: "Slices_V2" is "-slice-v-".
---@param name any
---@return string
local function words_of(name)
  return "-" .. tostring(name):lower():gsub("%A+", "-"):gsub("s%f[^%a]", "") .. "-"
end

---The place in the chain of the kind that a name holds. The longest wins: "executable-breadboard" is no "breadboard".
---@param name any
---@param kinds string[] as words_of gives them
---@return integer?
local function place_of(name, kinds)
  local words, best = words_of(name), nil
  for place, kind in ipairs(kinds) do
    if words:find(kind, 1, true) and (not best or #kind > #kinds[best]) then
      best = place
    end
  end
  return best
end

---@param path string
---@param kinds string[]
---@return integer?
local function place_of_file(path, kinds)
  return place_of(path:match("[^/]*$"), kinds)
    or place_of(front_matter(path).artifact_type or "", kinds)
    or place_of(path, kinds)
end

---The files that come after an artifact in the chain or that it `feeds:`, in the chain's order.
---@param path string
---@param options table
---@return string[]
local function downstream_of(path, options)
  local kinds, feeds = {}, front_matter(path).feeds
  for place, kind in ipairs(options.chain) do
    kinds[place] = words_of(kind)
  end
  local own = place_of_file(path, kinds)
  local first = own and own + 1
  for _, fed in ipairs(type(feeds) == "table" and feeds or { feeds }) do
    if not place_of(fed, kinds) then
      table.insert(kinds, words_of(fed))
    end
    first = math.min(first or #kinds, place_of(fed, kinds) or #kinds)
  end

  local neighbours = (path:match("^.*/") or ""):gsub("[%[%]{}*?!\\]", "\\%0") .. "*.md"
  local candidates, by_place, found = files.glob({ neighbours, unpack(options.artifacts) }), {}, {}
  for _, other in ipairs(candidates) do
    local place = other ~= path and is_artifact(other, options) and place_of_file(other, kinds)
    if place then
      by_place[place] = by_place[place] or {}
      table.insert(by_place[place], other)
    end
  end
  by_place[#kinds + 1] = files.glob(options.packets)
  for place = first or 1, #kinds + 1 do
    for _, other in ipairs(by_place[place] or {}) do
      table.insert(found, other)
    end
  end
  return found
end

---@type Rule
return {
  description = "After an edit to a planning artifact, reminds the agent to check what lies downstream.",
  options = {
    artifacts = { "planning/**/*.{[mM][dD],markdown,mdx}" },
    -- Front matter keys that mark an artifact anywhere else.
    markers = { "planning", "shaping" },
    -- Files that lie downstream without being artifacts.
    packets = { ".agent-context.md" },
    -- Words in an artifact's name, artifact_type or folder, from upstream to downstream.
    chain = {
      "frame",
      "appetite",
      "requirement",
      "spike",
      "sketch",
      "shaping",
      "shape",
      "breadboard",
      "statechart",
      "slice",
      "dumplink",
      "interface-contract",
      "executable-breadboard",
      "kickoff",
      "context",
      "breadboard-reflection",
    },
    strict = false,
  },
  check = function(event, options)
    for _, path in ipairs(event.paths) do
      local is_due = options.strict or not output.heard(path)
      if is_due and is_artifact(path, options) then
        local downstream = downstream_of(path, options)
        local next_step = #downstream > 0 and "Re-read: " .. output.list(downstream) or "No downstream file exists yet."
        local say = options.strict and output.deny or output.context
        say(RIPPLE:format(path, MAIN_LINE, next_step), { key = path, path = path })
      end
    end
  end,
}
