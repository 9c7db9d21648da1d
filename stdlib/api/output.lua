---@meta

---What a rule says. None of these ends the rule: write `return output.deny(…)` for that.
---@class planhooks.output
output = {}

---Reminds the model. A reminder comes once in a while; it is known by its key, or else by its text.
---@param text string
---@param key? string
function output.context(text, key) end

---Tells the person, not the model. It repeats as a reminder does.
---@param text string
---@param key? string
function output.notify(text, key) end

---Asks the person whether the action may go ahead.
---@param text string
---@param key? string Used if the rule's `mode` makes this a reminder.
function output.ask(text, key) end

---Stops the action, and tells the model why.
---@param text string
---@param key? string Used if the rule's `mode` makes this a reminder.
function output.deny(text, key) end

---Skips the person's permission prompt, if `event.covered` and no rule objects or fails. Needs trust.
---@param text? string
function output.allow(text) end

---Whether a reminder with this key would be held back, so that the rule can skip its work.
---@param key string
---@return boolean
function output.heard(key) end

---Joins items for a message. After the first 20 it says how many more there are.
---@param items string[]
---@param separator? string ", " by default.
---@return string
function output.list(items, separator) end
