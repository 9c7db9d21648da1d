---@meta

---@alias Scope "session"|"repo"

---Plain data that a rule keeps for a session, or for the checkout. Rules do not see each other's.
---@class planhooks.state
state = {}

---A value that was set.
---@param key string
---@param scope? Scope
---@return any
function state.get(key, scope) end

---Keeps a value. nil removes it.
---@param key string
---@param value any
---@param scope? Scope
function state.set(key, value, scope) end

---Adds to a set of strings, and gives all its members. Parallel hooks lose nothing.
---@param key string
---@param members string|string[]
---@param scope? Scope
---@return string[]
function state.add(key, members, scope) end

---Adds one to a counter, and gives the new count. Parallel hooks lose nothing.
---@param key string
---@param scope? Scope
---@return integer
function state.increment(key, scope) end
