-- An escalation is a question for a person, in a spec's ESCALATIONS.md. While one is pending, code may not change.
-- This rule enforces that, opens an entry when a commit trips a hard gate, and passes the person's answer on.

local hits = require("lib.hits")
local unignored = require("lib.unignored")

-- 1. Holding the work while an entry is pending

local WAIT = "Stop, and ask a person to run `planhooks decide %s %s --spec %s`, "
  .. "or to reply with just the id and their choice. The spec's own files stay writable."

local TAKE_BACK = " Or take the change back in a call of its own, which withdraws the entry: restore or remove %s."

local UNREADABLE = [[
An ESCALATIONS.md cannot be read, so it may hide a pending entry, and code may not change.
%s
Stop, and ask a person to mend it.]]

---A line that starts with where the entry is, and its id.
---@param entry Escalation
---@param what string
---@return string
local function about(entry, what)
  return ("%s%s: %s %s"):format(entry.path, entry.lost and "" or ":" .. entry.line, entry.id, what)
end

---@param entry Escalation
---@return string
local function next_step(entry)
  local wait = WAIT:format(entry.id, table.concat(entry.choices, "|"), entry.spec)
  return wait .. (entry.can_withdraw and TAKE_BACK:format(output.list(entry.files)) or "")
end

---The entries that still wait, once those whose change has been taken back are withdrawn.
---@return Escalation[] waiting
---@return string? fault
local function still_pending()
  local waiting, pending, fault = {}, plans.pending()
  for _, entry in ipairs(pending) do
    if entry.taken_back and not fault then
      entry.withdraw()
    else
      table.insert(waiting, entry)
    end
  end
  return waiting, fault
end

---Denies work on code while an entry is pending.
---@param code string[]
---@return boolean denied
local function hold(code)
  if #code == 0 then
    return false
  end
  local pending, fault = still_pending()
  if not (fault or pending[1]) or #unignored(code) == 0 then
    return false
  elseif fault then
    output.deny(UNREADABLE:format(fault))
    return true
  end
  for _, entry in ipairs(pending) do
    local lines = { about(entry, "is pending, so code may not change."), entry.question }
    if entry.lost then
      table.insert(lines, "It was removed from the file or altered, but nobody decided it.")
    elseif entry.unreadable then
      table.insert(lines, "Its decision does not count: " .. entry.unreadable .. ".")
    end
    local place = { path = entry.path, line = not entry.lost and entry.line or nil }
    output.deny(table.concat(lines, "\n") .. "\n" .. next_step(entry), place)
  end
  return true
end

-- 2. Before a tool call

local ALTERS = [[
%s: you may add a pending entry, but only a person may decide, alter or delete one.
This change is refused, as %s.]]

---Whether a change to one of an entry's files brings in no word that the file has not had before.
---What a command such as `sed -i` or `npm uninstall` makes of the file shows only afterwards,
---so that passes where the file holds a change to take back.
---@param entry Escalation
---@param path string
---@return boolean
local function adds_nothing(entry, path)
  local after, is_old = files.proposed(path), {}
  if not after then
    return entry.can_withdraw
  end
  for word in ((files.read(path) or "") .. "\n" .. entry.original(path)):gmatch("%w+") do
    is_old[word] = true
  end
  for word in after:gmatch("%w+") do
    if not is_old[word] then
      return false
    end
  end
  return true
end

---Whether an action only takes back what opened an entry. Git may restore or clean other files along with it.
---@param event Event
---@param pending Escalation[]
---@return boolean
local function takes_back(event, pending)
  local entry_of, listed, is_restored, found = {}, {}, {}, false
  for _, entry in ipairs(pending) do
    for _, path in ipairs(entry.files) do
      entry_of[path] = not path:lower():find("escalations%.md$") and entry
      table.insert(listed, path)
    end
  end
  for _, path in ipairs(event.restored) do
    is_restored[path] = true
  end
  local cleans = #shell.commands("git clean") > 0
  for _, path in ipairs(event.paths) do
    -- git clean on a folder gives a path such as migrations/*.
    local is_cleaned = cleans and path:find("/%*$") and #files.filter(listed, { path .. "*" }) > 0
    if is_cleaned or entry_of[path] and (is_restored[path] or adds_nothing(entry_of[path], path)) then
      found = true
    elseif not is_restored[path] then
      return false
    end
  end
  return found
end

---Denies an edit to an ESCALATIONS.md that does more than add a pending entry.
---@param path string
local function check_edit(path)
  local after = files.proposed(path)
  local fault = "its result cannot be told beforehand; use the edit tool"
  if after then
    fault = plans.tampered(files.read(path) or "", after) --[[@as string]]
  end
  if fault then
    output.deny(ALTERS:format(path, fault), { path = path })
  end
end

---@param event Event
---@param options table
local function check_action(event, options)
  if #shell.commands("planhooks decide") > #shell.commands("planhooks decide --help") then
    output.deny("Only a person may decide an escalation. Tell them the question, and wait for their answer.")
  end
  local pending = plans.pending()
  if pending[1] and takes_back(event, pending) then
    return
  end
  for _, path in ipairs(event.paths) do
    if path:lower():find("^specs/.+/escalations%.md$") then
      check_edit(path)
    end
  end
  hold(files.filter(event.paths, options.code))
end

-- 3. Before a commit

local UNDECIDED = "This commit trips a hard gate that no person has decided on:"
local NOT_APPROVED =
  "Take that change out of the commit, or ask a person to run `planhooks decide %s approve --spec %s`."

---Sorts hits by what the escalations say of them; "open" if none does.
---@param found Hit[]
---@return table<"open"|Decision, Hit[]> sorted
---@return table<Decision, Escalation> entries the first entry behind each decision
local function by_decision(found)
  local sorted = { open = {}, pending = {}, approve = {}, narrow = {}, reject = {}, answered = {} }
  local entries = {}
  for _, hit in ipairs(found) do
    local entry = plans.escalation_for(hit)
    local decision = entry and entry.decision or "open"
    table.insert(sorted[decision], hit)
    entries[decision] = entries[decision] or entry
  end
  return sorted, entries
end

---What a person can do about hits that have no entry, as in CI.
---@param found Hit[]
---@param spec Spec
---@return string
local function how_to_decide(found, spec)
  local commands, seen = {}, {}
  for _, hit in ipairs(found) do
    if not seen[hit.gate] then
      seen[hit.gate] = true
      table.insert(commands, ("`planhooks decide %s approve --spec %s`"):format(hit.gate, spec.slug))
    end
  end
  return ("To allow it, a person runs %s and commits %s/ESCALATIONS.md."):format(output.list(commands), spec.dir)
end

---Denies a commit while an entry is pending, or while it trips a gate that no person has lifted.
---@param event Event
---@param options table
local function check_commit(event, options)
  if hold(files.filter(event.paths, options.code)) then
    return
  end
  local sorted, entries = by_decision((hits.scan(options.warn_gates)))
  local spec = #sorted.open > 0 and options.open_on_gate and plans.active()
  if entries.reject then
    hits.report(
      output.deny,
      about(entries.reject, "rejects this:"),
      sorted.reject,
      "Take that change out of the commit."
    )
  elseif entries.answered then
    local entry = entries.answered
    local problem = about(entry, ("was answered with %q, which does not approve this:"):format(entry.answer))
    hits.report(output.deny, problem, sorted.answered, NOT_APPROVED:format(entry.id, entry.spec))
  elseif entries.pending then
    hits.report(output.deny, about(entries.pending, "is pending:"), sorted.pending, next_step(entries.pending))
  elseif spec then
    local entry = spec.escalate(sorted.open) -- nil in a dry run
    local step = entry and ("%s in %s now waits. %s"):format(entry.id, entry.path, next_step(entry))
    hits.report(output.deny, UNDECIDED, sorted.open, step or how_to_decide(sorted.open, spec))
  end
end

-- 4. The person's answer

---@param entry Escalation
---@return string
local function outcome(entry)
  return ("%s was decided: %s%s"):format(
    entry.id,
    entry.answer or entry.decision,
    entry.note and " — " .. entry.note or ""
  )
end

---Records a decision that the person has typed as a prompt.
local function check_prompt()
  local entry, fault = plans.decide_from_prompt()
  if entry then
    state.set("told " .. entry.path .. outcome(entry), true)
    output.notify(("%s. It is recorded in %s."):format(outcome(entry), entry.path))
    output.context(("%s. It is recorded in %s; commit that with the work."):format(outcome(entry), entry.path))
  elseif fault then
    output.notify("No decision was recorded: " .. fault)
    output.context("No decision was recorded: " .. fault)
  end
end

---Passes on an answer that the person gave elsewhere. That a gate is lifted shows without a word.
local function tell_answers()
  for _, entry in ipairs(plans.decided()) do
    local key = "told " .. entry.path .. outcome(entry)
    if entry.answer and not state.get(key) then
      state.set(key, true)
      output.context(("%s\n%s"):format(entry.question or entry.path, outcome(entry)))
    end
  end
end

---@type Rule
return {
  description = "Stops code edits and commits while an escalation waits for a person, and opens one on a hard gate.",
  options = { open_on_gate = true, warn_gates = {}, code = files.code_globs() },
  check = function(event, options)
    if event.name == "Stop" then
      still_pending() -- to withdraw what the turn has taken back
      return
    elseif event.name == "UserPromptSubmit" then
      check_prompt()
    elseif event.name == "PreCommit" then
      check_commit(event, options)
    else
      check_action(event, options)
    end
    if event.session then
      tell_answers()
    end
  end,
}
