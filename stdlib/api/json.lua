---@meta

---JSON. null is nil, and an empty table is [].
---@class planhooks.json
json = {}

---A value as one line of JSON.
---@param value any
---@return string
function json.encode(value) end

---The value of a JSON text.
---@param text string
---@return any
function json.decode(text) end
