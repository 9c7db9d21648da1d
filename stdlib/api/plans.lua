---@meta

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
---@field ruling fun(gate: string, path: string): Escalation? Gives the entry that applies to a gate's hit in a file.
---@field escalate fun(hits: Hit[]): Escalation? Opens a pending entry; nil in a dry run. Needs trust.

---A task of a plan.
---@class Task
---@field id string
---@field title string
---@field wave? string
---@field files string[]
---@field done boolean False also where its state is unknown.

---The current plan beside what has happened. If several are current, the lists are their union.
---@class Plan
---@field title string
---@field paths string[] The plan files.
---@field session boolean There is a session plan: one from plan mode, or a file without ticks that a prompt names.
---@field file? string Where its text is.
---@field turn string Identifies the turn that is under way.
---@field commands string[] Those that check the plan as a whole.
---@field tasks PlanTask[]
---@field next_task? PlanTask The first of a plan file that is not done.
---@field just_ticked PlanTask[] Those that the call at hand has ticked.
---@field ticked PlanTask[] Those that the session has ticked in this turn.
---@field changed string[] The code that the session has changed under the plan, by any means and committed or not.
---@field changed_in_turn string[] The part of it that has changed in this turn.
---@field uncommitted string[] The code that differs from HEAD, whoever changed it.
---@field unchecked string[] The part of `changed` on which no check has run. After a tick in this turn, `uncommitted` counts too.
---@field planned string[] The files that the plan lists to change; not those that it only mentions.
---@field untouched string[] Those of them that the session has not changed.
---@field due string[] The untouched files of a session plan, or those that a task ticked in this turn declares.
---@field checks Check[] As `plans.checks`, with the commands that the plan names.
---@field outside fun(paths: string[]): string[] Gives the paths that are outside the declared files, and second those that may be outside a plan in prose.
---@field finish fun() At a stop: finishes the session plan, if the turn ends.

---A task of the current plan.
---@class PlanTask
---@field id string `-` if it has none.
---@field title string
---@field label string Its id, if it has one, and its title.
---@field path? string Its plan file.
---@field line integer
---@field files string[]
---@field declares_files boolean `files` lists what it changes, and is not picked out of prose.
---@field untouched string[] Those of `files` that show no change in this session, in the working tree or on the branch.
---@field commands string[] Its own checks.
---@field commands_due string[] Those that have not passed on the code as it now is.
---@field state "open"|"unknown"|"ticked"|"verified"

---The latest run of a check, or of several on one line.
---@class Check
---@field command string
---@field result "passed"|"failed"|"unknown"
---@field time number When it ended, in seconds since 1970.
---@field changed_since string[] Code that has changed since. It is empty if the check ran on the code as it now is.

---@alias Decision "pending"|"approve"|"narrow"|"reject"|"answered"|"withdrawn"

---An entry of an ESCALATIONS.md.
---@class Escalation
---@field id string
---@field path string
---@field spec string The slug of its spec.
---@field line integer
---@field question? string
---@field choices string[] What a person can answer: letters and decisions.
---@field files string[] The files that it lists.
---@field decision Decision "answered" is an option that neither approves, narrows nor rejects.
---@field answer? string The option that was picked by its letter.
---@field note? string What the person added to the decision.
---@field unreadable? string Why the decision in the file does not count.
---@field lost boolean It was removed from its file or altered while it waited, and is shown as it was.
---@field can_withdraw boolean It was opened for a change in this checkout.
---@field taken_back boolean That change no longer trips the entry's gates.
---@field original fun(path: string): string Gives a file's text from before that change; "" if there was none.
---@field withdraw fun() Closes an entry whose change has been taken back.

---Specs, plans and escalations. Reading a field of a file that cannot be understood raises, with its line.
---@class planhooks.plans
plans = {}

---The current spec.
---@param settings? { with?: "plan"|"escalation", guess?: boolean, timeout?: number } `with` gives nil at once, without git, unless some spec has an active plan or a pending entry. `guess` accepts a guessed spec. `timeout` is as for `git.log`.
---@return Spec?
function plans.active(settings) end

---The plan that the session was given, or else the branch's, while it has work left. A plan that cannot be understood is named and left out. The rule needs `tracks = ["plan", "checks"]`.
---@param settings? { with?: "work"|"ticks"|"scope", guess?: boolean } `work` gives nil at once, without git, unless the session may have changed a file in this turn; `ticks` unless the call at hand has ticked a task. `scope` passes over a session plan once the person has spoken again. `guess` is as for `plans.active`.
---@return Plan?
function plans.current(settings) end

---The checks that have run in this session, or on the code as it now is, newest first. The rule needs `tracks = "checks"`.
---@return Check[]
function plans.checks() end

---Every spec, by slug.
---@return Spec[]
function plans.all() end

---The paths that some active plan does not list. It starts no git, so it asks every plan that may be current.
---@param paths string[]
---@return string[]
function plans.unlisted(paths) end

---A plan of any format as a page of HTML, and what could not be understood in it. nil if the file is absent or no plan.
---@param path string
---@param old? string The page that is to be replaced. If it shows this plan, and the plan is gone, the new page says so.
---@return string? page
---@return string? fault
function plans.render(path, old) end

---The entries that hold the work at hand: those of the current spec, those that have waited on this branch, and on a base branch such as main those of any spec.
---@return Escalation[] pending
---@return string? fault
function plans.pending() end

---The entries that a person has decided in the last day, after they had waited in this checkout.
---@return Escalation[]
function plans.decided() end

---The entry that applies to a hit. A decision on other work, or on work that is merged, does not.
---@param hit Hit
---@return Escalation?
function plans.escalation_for(hit) end

---On UserPromptSubmit: if the person's prompt is just a decision, such as "approve E001", records it.
---@return Escalation? decided
---@return string? fault
function plans.decide_from_prompt() end

---Why an agent may not make this change to an ESCALATIONS.md. nil if it only adds pending entries.
---@param before string
---@param after string
---@return string?
function plans.tampered(before, after) end
