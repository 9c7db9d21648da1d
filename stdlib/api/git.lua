---@meta

---What a commit does to one file.
---@class Change
---@field path string
---@field old_path? string Before a rename.
---@field status "added"|"modified"|"deleted"|"renamed"
---@field binary boolean
---@field added Line[] Numbered as in the new file.
---@field removed Line[] Numbered as in the old file.

---A line of a file.
---@class Line
---@field number integer
---@field text string

---An added line that a pattern matched.
---@class Found
---@field path string
---@field number integer
---@field text string
---@field match string The pattern's first group, or else all that it matched.

---A past commit.
---@class LogEntry
---@field hash string
---@field short string
---@field subject string
---@field author string
---@field time integer Seconds since 1970.

---The checkout that a rule runs in.
---@class Worktree
---@field root string Its absolute path.
---@field linked boolean Whether `git worktree add` made it.

---Read-only facts from git. All but `branch` and `worktree` start git, once an event, so ask last.
---@class planhooks.git
git = {}

---The branch that the action takes place on. nil if HEAD is detached, or outside git.
---@return string?
function git.branch() end

---Whether globs take a branch's name. Among them, `origin/HEAD` stands for the remote's default branch.
---@param branch string
---@param globs string|string[]
---@return boolean
function git.match_branch(branch, globs) end

---On PreCommit the pending commit, on PrePush what would be published, and otherwise the index.
---@return Change[]
function git.changes() end

---The added lines of `git.changes()` that a Go regular expression matches. Far quicker than a loop in Lua.
---@param pattern string
---@param globs? string|string[] The files to look in.
---@return Found[]
function git.find_added(pattern, globs) end

---The files that are not ignored and would stay untracked. A push that only deletes has none.
---@return string[]
function git.untracked() end

---The files with uncommitted changes, untracked ones included.
---@return string[]
function git.modified() end

---The files that git tracks or would add, and that match.
---@param globs string|string[]
---@return string[]
function git.files(globs) end

---A file's text in HEAD. nil if it is absent or empty there, and outside git.
---@param path string
---@return string?
function git.committed(path) end

---The paths that git does not ignore.
---@param paths string[]
---@return string[]
function git.unignored(paths) end

---Identifies the pending commit's content. It is the same under an agent and in git's own hook.
---@return string
function git.fingerprint() end

---The latest commits, newest first.
---@param count? integer 10 by default.
---@param settings? { timeout?: number } Raises if git takes more seconds than this.
---@return LogEntry[]
function git.log(count, settings) end

---The checkout. nil outside git.
---@return Worktree?
function git.worktree() end
