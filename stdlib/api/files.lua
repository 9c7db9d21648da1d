---@meta

---The repo's files, by paths from its root. Links are followed within the repo only. A secret that a write adds is masked, unless its line is marked `planhooks:allow`.
---@class planhooks.files
files = {}

---A file's text, without a byte order mark and with LF line ends.
---@param path string
---@return string?
function files.read(path) end

---Whether a file or folder exists.
---@param path string
---@return boolean
function files.exists(path) end

---Whether a path is a symbolic link, wherever it leads.
---@param path string
---@return boolean
function files.is_link(path) end

---The files that match, sorted. `git.files` is quicker where large folders are ignored.
---@param globs string|string[] A leading ! excludes.
---@return string[]
function files.glob(globs) end

---Whether a path, or a branch's name, matches.
---@param path string
---@param globs string|string[]
---@return boolean
function files.match(path, globs) end

---The paths that match.
---@param paths string[]
---@param globs string|string[]
---@return string[]
function files.filter(paths, globs) end

---The globs that the built-in rules take for code.
---@return string[]
function files.code_globs() end

---A Markdown file's YAML front matter, with keys in lower case.
---@param path string
---@return table<string, any>? fields
---@return string? body
function files.front_matter(path) end

---Before a tool: a file's text as the action would leave it. "" if it is removed; nil if that cannot be told.
---@param path string
---@return string?
function files.proposed(path) end

---The Lua files that the manifests' rules run.
---@return string[]
function files.rule_scripts() end

---Replaces or creates a file, atomically, never in .git. Needs trust.
---@param path string
---@param text string
function files.write(path, text) end

---Adds to the end of a file, in its own line ends. Parallel hooks lose nothing. Needs trust.
---@param path string
---@param text string
function files.append(path, text) end

---Replaces a file's text by what a function makes of it, while parallel hooks wait. Needs trust.
---@param path string
---@param change fun(text: string): string
function files.update(path, change) end

---Calls a function that lets a program rewrite files. Unless it returns true, and also if it fails or runs out of time, the files get their bytes back. Gives those that had to be restored. Needs trust.
---@param paths string[]
---@param work fun(): boolean
---@return string[]
function files.attempt(paths, work) end
