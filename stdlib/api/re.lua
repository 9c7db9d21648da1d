---@meta

---Go's regular expressions, which have alternation and take linear time. The text comes first.
---@class planhooks.re
re = {}

---Whether the pattern matches anywhere.
---@param text string
---@param pattern string
---@return boolean
function re.match(text, pattern) end

---The first match, then its groups.
---@param text string
---@param pattern string
---@return string? match
---@return string ...
function re.find(text, pattern) end

---Every match. More than about a million is an error.
---@param text string
---@param pattern string
---@return string[]
function re.find_all(text, pattern) end

---Replaces every match. $1 or ${name} stands for a group.
---@param text string
---@param pattern string
---@param replacement string
---@return string
function re.replace(text, pattern, replacement) end

---A pattern that matches just this text.
---@param text string
---@return string
function re.quote(text) end
