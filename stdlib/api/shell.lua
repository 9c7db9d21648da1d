---@meta

---One simple command of a shell line. Its paths are from the repo root, or absolute outside it.
---@class Command
---@field program? string Its base name, seen through wrappers such as sudo.
---@field subcommand? string The first operand.
---@field args string[]
---@field stdin? string Its heredoc or here-string, or what `echo` pipes into it.
---@field env table<string, string> The variables that the line sets for it.
---@field dir string The folder that it runs in.
---@field reads string[]
---@field writes string[]

---Something that git cannot give back.
---@class Loss
---@field kind "modified"|"staged"|"untracked"|"ignored"|"unversioned"|"stash"|"commits"|"repository"|"unknown"
---@field path? string From the repo root, or absolute outside it. For "unknown", the word that only the shell can expand.
---@field base? string The hash of a changed file in HEAD.
---@field ref? string Of a stash or commits, such as "stash@{0}" or "refs/heads/idea".
---@field title? string The subject of the stash, or of the newest commit.
---@field count? integer How many commits.
---@field files? table<string, string> The `base` of each file that a stash or commits change; "" for a new one.
---@field by? string The command that destroys it, such as "rm", "git reset" or "a redirect".
---@field size integer In bytes.
---@field changed? number When it last changed, in seconds since 1970; of several commits or files, the oldest.
---@field outside boolean Whether it lies in neither the project nor one of its worktrees.
---@field too_large boolean Whether it is a folder with more files than are listed.
---@field uncertain boolean Whether only the shell knows if the command takes it.

---What a push may do to a remote beyond adding commits.
---@class Rewrite
---@field how "force"|"lease"|"delete"|"mirror" "lease" is --force-with-lease, and "mirror" also --prune.
---@field remote string
---@field target? string The ref or pattern. nil for all refs.
---@field branch? string The same, if it is known to be one branch.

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

---What the line would destroy that git cannot give back. If git fails or is too slow, it gives nil and why.
---@return Loss[]? losses
---@return string? failure
function shell.losses() end

---Keeps a copy of those losses for `planhooks undo`, and gives its id. If it lacks any, it also says why. A dry run gives nothing.
---@return string? id
---@return string? incomplete
function shell.save_losses() end

---What the line's pushes would force, delete or mirror.
---@return Rewrite[]
function shell.rewrites() end
