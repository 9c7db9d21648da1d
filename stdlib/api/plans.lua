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
