---The kind of artifact that a file is, by its front matter or else its name.
---@param path string
---@param matter table<string, any>
---@param kinds string[]
---@return integer? rank its place among the kinds
local function rank_of(path, matter, kinds)
  local names = { tostring(matter.artifact_type), path:match("[^/]*$"), path }
  for _, name in ipairs(names) do
    local best
    for rank, kind in ipairs(kinds) do
      -- The longest kind wins: "executable-breadboard" is no "breadboard".
      if name:lower():gsub("_", "-"):find(kind, 1, true) and (not best or #kind > #kinds[best]) then
        best = rank
      end
    end
    if best then
      return best
    end
  end
end

---@param path string
---@return table<string, any>
local function front_matter(path)
  -- Front matter that is not valid YAML may still mark an artifact.
  local ok, matter = pcall(files.front_matter, path)
  if ok then
    return matter or {}
  end
  local head = (files.read(path) or ""):sub(1, 1000):lower()
  return { planning = head:find("\nplanning:%s*true") ~= nil, shaping = head:find("\nshaping:%s*true") ~= nil }
end

---@param path string
---@param options table
---@return boolean
local function is_artifact(path, options)
  if files.match(path, options.artifacts) then
    return true
  end
  local matter = front_matter(path)
  return tostring(matter.planning) == "true" or tostring(matter.shaping) == "true"
end

---The artifacts that come after one in the chain, in the chain's order.
---@param path string
---@param options table
---@return string[]
local function downstream_of(path, options)
  local from = rank_of(path, front_matter(path), options.chain) or 0
  local folder = (path:match("^.*/") or ""):gsub("[%[%]{}*?\\]", "\\%0")
  local by_rank = {}
  for _, other in ipairs(files.glob({ folder .. "*.md", unpack(options.artifacts) })) do
    local rank = other ~= path and is_artifact(other, options) and rank_of(other, front_matter(other), options.chain)
    if rank and rank > from then
      by_rank[rank] = (by_rank[rank] and by_rank[rank] .. ", " or "") .. other
    end
  end
  local found = {}
  for rank = 1, #options.chain do
    found[#found + 1] = by_rank[rank]
  end
  return found
end

---@type Rule
return {
  description = "After an edit to a planning artifact, reminds the agent to check what lies downstream.",
  options = {
    artifacts = { "planning/**/*.{md,MD,markdown}", ".agent-context.md" },
    -- Words in an artifact's name or artifact_type, from upstream to downstream.
    chain = {
      "frame",
      "appetite",
      "requirements",
      "spike",
      "sketch",
      "shap",
      "breadboard",
      "statechart",
      "slice",
      "interface-contract",
      "executable-breadboard",
      "kickoff",
      "context",
    },
    strict = false,
  },
  check = function(event, options)
    for _, path in ipairs(event.paths) do
      if is_artifact(path, options) then
        local downstream = downstream_of(path, options)
        local say = options.strict and output.deny or output.context
        say(
          path
            .. " is a planning artifact. Check that what lies downstream still agrees with it: "
            .. "frame → requirements and selected shape → breadboard → slices → context packet.\n"
            .. (#downstream > 0 and "Re-read: " .. table.concat(downstream, ", ") or "No downstream file exists yet."),
          path
        )
      end
    end
  end,
}
