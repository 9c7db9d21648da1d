---@meta
-- The Lua API of planhooks rules. An absent thing is nil; a failure raises.

---What a rule's script returns.
---@class Rule
---@field description? string One sentence, shown by `planhooks rules` and on the board.
---@field options? table<string, any> Defaults. A manifest may set these names, to values of the same types.
---@field check fun(event: Event, options: table) Called for each event that matches.

---The moment that a rule is asked about.
---@class Event
---@field name string Such as "PreToolUse" or "PreCommit".
---@field host string The coding agent, or "git" under `planhooks gate`.
---@field session? string The session's id.
---@field agent? string The subagent's id, within a subagent.
---@field tool? string "Bash", "Write", "Edit", "Read", or the host's name for another tool.
---@field command? string The shell line of a Bash call.
---@field prompt? string What the person typed.
---@field source? string On SessionStart: "startup", "resume", "compact" or "clear".
---@field reason? string On SessionEnd: why it ended.
---@field paths string[] The files that the action or commit changes and the rule's `paths` take, from the repo root.
---@field path? string The first of them.
---@field commands Command[] The line's commands that the rule's `commands` take.
---@field covered boolean Whether the rule's `paths` and `commands` take in the whole action, so that `output.allow` counts.
---@field context_limit integer How many characters of reminders the host delivers.
---@field time integer Seconds since 1970.
---@field date string The same in UTC, as in "2027-01-02T12:00:00Z".
---@field turns? integer How many prompts the person has typed, if the host's transcript tells.
---@field raw table The host's own payload.
---@field message? string On PreCommit: the commit's message, if the command line or history shows it.
---@field range? RangePlace Set under `gate --range`.

---Where a commit stands in the range that is being judged.
---@class RangePlace
---@field commit string Its hash.
---@field last boolean Whether it ends the range.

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

---The repo's files, by paths from its root. Links are followed within the repo only.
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

---On PreCommit the pending commit, on PrePush what would be published, and otherwise the index.
---@return Change[]
function git.changes() end

---The added lines of `git.changes()` that a Go regular expression matches. Far quicker than a loop in Lua.
---@param pattern string
---@param globs? string|string[] The files to look in.
---@return Found[]
function git.find_added(pattern, globs) end

---The files that are not ignored and would stay untracked.
---@return string[]
function git.untracked() end

---The files with uncommitted changes, untracked ones included.
---@return string[]
function git.modified() end

---The files that git tracks or would add, and that match.
---@param globs string|string[]
---@return string[]
function git.files(globs) end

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

---A piece of planned work. If several are current, it is the one in the lowest lane, and the lists are their union.
---@class Spec
---@field slug string
---@field guessed boolean Nothing but an active plan, which may be stale, points to it.
---@field dir string The folder of its SUMMARY.md and ESCALATIONS.md.
---@field lane? "tiny"|"normal"|"high-risk" An approved escalation of a hard gate makes it high-risk.
---@field confidence? "high"|"medium"|"low"
---@field flags? string[]
---@field plans string[] The paths of its active plans.
---@field files string[] The file set of those plans: files, folders and globs.
---@field tasks Task[] The tasks of those plans.
---@field next_task? Task The first that is open.
---@field escalations Escalation[]
---@field pending Escalation[] Those that wait for a person.
---@field escalations_fault? string Why an ESCALATIONS.md cannot be read in full, with its line.
---@field outside fun(paths: string[]): string[] Gives the paths that are not in the file set.
---@field ruling fun(gate: string, path: string): Escalation? Gives the entry that speaks of a gate's hit in a file.
---@field escalate fun(hits: Hit[]): Escalation? Opens a pending entry; nil in a dry run. Needs trust.

---A task of a plan.
---@class Task
---@field id string
---@field title string
---@field wave? string
---@field files string[]
---@field done boolean In a lane plan this is an estimate from the status log.

---@alias Decision "pending"|"approve"|"narrow"|"reject"

---An entry of an ESCALATIONS.md.
---@class Escalation
---@field id string
---@field path string
---@field line integer
---@field question? string
---@field decision Decision
---@field unreadable? string Why a decision that was typed by hand does not count.

---Specs, plans and escalations. Reading a field of a file that cannot be understood raises, with its line.
---@class planhooks.plans
plans = {}

---The current spec.
---@param settings? { with?: "plan"|"escalation", guess?: boolean, timeout?: number } `with` gives nil at once, without git, unless some spec has an active plan or a pending entry. `guess` accepts a guessed spec. `timeout` is as for `git.log`.
---@return Spec?
function plans.active(settings) end

---Every spec, by slug.
---@return Spec[]
function plans.all() end

---The paths that some active plan does not list. It starts no git, so it asks every plan that may be current.
---@param paths string[]
---@return string[]
function plans.unlisted(paths) end

---A plan as a page of HTML, and what could not be understood in it. nil if the file is absent or no plan.
---@param path string
---@return string? page
---@return string? fault
function plans.render(path) end

---Why an agent may not make this change to an ESCALATIONS.md. nil if it only adds pending entries.
---@param before string
---@param after string
---@return string?
function plans.tampered(before, after) end

---Evidence that a file trips a hard gate.
---@class Hit
---@field gate string
---@field mode "block"|"warn"
---@field path string
---@field line? integer
---@field evidence string

---The hard gates, as the manifest has them.
---@class planhooks.gates
gates = {}

---The gates that `git.changes()` trips, at most once for a gate and file.
---@return Hit[]
function gates.scan() end

---Where a secret is. Its value is never given.
---@class Leak
---@field path string
---@field line? integer
---@field what string Such as "GitHub token".

---The secret scan.
---@class planhooks.secrets
secrets = {}

---The secrets and environment files that `git.changes()` adds.
---@param scanner? "builtin"|"gitleaks" gitleaks is a program, so it needs trust.
---@return Leak[]
function secrets.scan(scanner) end

---A text with its secrets masked. Every message and log entry is masked anyway.
---@param text string
---@return string
function secrets.mask(text) end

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
---@param settings? { files?: string[], stdin?: string, env?: table<string, string>, dir?: string } `files` follow argv, and are never taken for options.
---@return Result
function exec.run(argv, settings) end

---Where a program is: in the repo's .venv or node_modules/.bin, or else on PATH.
---@param program string
---@return string?
function exec.which(program) end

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

---JSON. null is nil, and an empty table is [].
---@class planhooks.json
json = {}

---A value as one line of JSON.
---@param value any
---@return string
function json.encode(value) end

---The value of a JSON text.
---@param text string
---@return any
function json.decode(text) end
