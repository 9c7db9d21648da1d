---@meta

---A file whose content would reach the model.
---@class Printed
---@field path string From the repo root, or absolute outside it. Only a name, if only the shell knows the folder.
---@field by? string The program that prints it. nil for the agent's own tools.
---@field content "secret"|"blank"|"public"|"other"|"unread" Whether the secret scan finds something in it; or it has no values; or only certificates and public keys.
---@field in_git boolean Whether git tracks it, or ever has. This starts git.

---A test that a change removes, skips without a condition, or makes the only one to run.
---@class Weakening
---@field path string
---@field line integer In the old text if the test is removed.
---@field name string
---@field how "removed"|"skipped"|"narrowed"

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

---Before a tool: whether the action may change a file. It does not if it writes the same text again, or has git restore a clean file.
---@param path string One of `event.paths`.
---@return boolean
function files.would_change(path) end

---The files that a tool call would show the model, by any tool or program, as far as the rule's `prints` take them.
---@return Printed[]
function files.printed() end

---The files that git could not give back, as they are now: changed, untracked, or ignored and made by no build. This starts git.
---@param settings? { timeout?: number } Raises if it takes more seconds than this.
---@return Loss[]
function files.work(settings) end

---When a file last changed, in seconds since 1970.
---@param path string
---@return number?
function files.changed_at(path) end

---The names of the tests in a text. The path tells its language.
---@param path string
---@param text string
---@return string[]
function files.tests(path, text) end

---The tests that changes weaken. One that is renamed, rewritten in its place, or moved between these files is not.
---@param changes { path: string, old: string?, new: string? }[] Whole texts.
---@return Weakening[]
function files.weakened_tests(changes) end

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
