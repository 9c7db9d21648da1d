---@meta

---One simple command of a shell line. Its paths are from the repo root, or absolute outside it.
---@class Command
---@field program? string Its base name, seen through wrappers such as sudo.
---@field subcommand? string The first operand.
---@field args string[]
---@field dir string The folder that it runs in.
---@field reads string[]
---@field writes string[]

---The event's shell line, parsed.
---@class planhooks.shell
shell = {}

---The line's commands in order, or those that match patterns like the manifest's `commands`.
---@param patterns? string|string[]
---@return Command[]
function shell.commands(patterns) end

---Whether the line is nothing but file commands on literal paths, so that `reads` and `writes` are all that it does.
---@return boolean
function shell.plain() end
