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
      if is_due and (files.match(path, options.artifacts) or (files.read(path) or ""):find("^%s*%-%-%-")) then
        require("lib.ripple")(path, options)
      end
    end
  end,
}
