---@meta

---Evidence that a file trips a hard gate.
---@class Hit
---@field gate string
---@field mode "block"|"warn"
---@field path string
---@field line? integer
---@field evidence string
---@field name? string of a new dependency

---The hard gates, as the manifest has them.
---@class planhooks.gates
gates = {}

---The gates that `git.changes()` trips: a hit for each new dependency, and at most one other for a gate and file.
---@param warn? string[] Gates whose hits get the mode "warn", whatever the manifest says.
---@return Hit[]
function gates.scan(warn) end
