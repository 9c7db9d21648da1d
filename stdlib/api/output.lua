---@meta

---A file or line that a finding is about.
---@class Place
---@field path string
---@field line? integer
---@field label? string The kind of thing that is there, such as "secret".
---@field detail? string What exactly, such as "GitHub token".

---What may go with a message. Places are data for tools, so the text should name them too.
---@class Details
---@field key? string What a reminder is known by. An ask or denial needs one only if `mode` may make it a reminder.
---@field path? string The file that it is about, if there is one.
---@field line? integer The line in that file.
---@field places? Place[] If it is about several.
---@field final? boolean For a notice at a stop: it is dropped if a rule keeps the turn going, and is never held back.

---What a rule says. None of these ends the rule: write `return output.deny(…)` for that.
---@class planhooks.output
output = {}

---Reminds the model. A reminder comes once in a while; it is known by its key, or else by its text.
---@param text string
---@param details? string|Details A string is the key.
function output.context(text, details) end

---Tells the person, not the model. It repeats as a reminder does.
---@param text string
---@param details? string|Details A string is the key.
function output.notify(text, details) end

---Asks the person whether the action may go ahead.
---@param text string
---@param details? string|Details A string is the key.
function output.ask(text, details) end

---Stops the action, and tells the model why.
---@param text string
---@param details? string|Details A string is the key.
function output.deny(text, details) end

---Skips the person's permission prompt, if `event.covered` and no rule objects or fails. Needs trust.
---@param text? string
function output.allow(text) end

---On PreToolUse: sets fields of the tool's input. The other rules judge the call again, and none can approve it. Needs trust.
---@param fields table<string, any> `command`, `file_path`, `content`, `old_string` and `new_string` on any host; others by the host's names.
function output.rewrite(fields) end

---After a tool: gives the model this text in place of `event.output`. Needs trust.
---@param text string
function output.replace(text) end

---Whether a reminder with this key would be held back, so that the rule can skip its work.
---@param key string
---@return boolean
function output.heard(key) end

---Joins items for a message. After the first 20 it says how many more there are.
---@param items string[]
---@param separator? string ", " by default.
---@return string
function output.list(items, separator) end
