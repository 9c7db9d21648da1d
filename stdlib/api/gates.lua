---@meta

---Evidence that a file trips a hard gate.
---@class Hit
---@field gate string
---@field mode "block"|"warn"
---@field path string
---@field line? integer
---@field evidence string

---The hard gates, as the manifest has them.
---@class planhooks.gates
gates = {}

---The gates that `git.changes()` trips, at most once for a gate and file.
---@return Hit[]
function gates.scan() end
