---@meta

---What a program left behind.
---@class Result
---@field ok boolean Whether its status was 0.
---@field status integer
---@field stdout string
---@field stderr string
---@field tail string The last 30 lines of both, for a message.
---@field truncated boolean Whether a stream passed 1 MB, and only its end was kept.

---Other programs.
---@class planhooks.exec
exec = {}

---Runs a program in the repo root, with no shell and without the agent's API keys. It ends with the rule's timeout. Needs trust.
---@param argv string[]
---@param settings? { files?: string[], stdin?: string, env?: table<string, string>, dir?: string, scratch?: boolean } `files` follow argv, and are never taken for options. `scratch` gives the program an empty folder in $PLANHOOKS_SCRATCH, which is removed afterwards.
---@return Result
function exec.run(argv, settings) end

---Where a program is: in the nearest .venv, venv, env or node_modules/.bin, or else on PATH. A worktree also has those of its main checkout.
---@param program string
---@param from? string The folder to look up from, if not the root. The second result is then the folder that has the program installed.
---@return string? path
---@return string? project
function exec.which(program, from) end
