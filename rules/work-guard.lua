-- What the session has made is saved and may go. Anything else that git cannot give back is the person's to give up.

local settings = require("lib.settings")

local NO_WAY_TO_TELL = [[
This command may destroy work, and git cannot tell what: %s.
A person must agree.]]

local SAVED = [[
Before `%s`, a copy was saved of %s.
`planhooks undo %s` brings it back. Not each copy is announced: `planhooks undo --list` shows them.]]

-- How each kind of loss is named, for one and for several, in the order of a message.
local KINDS = {
  { "repository", "the whole history in %s", "the whole history in %s" },
  { "unknown", "whatever only the shell knows as %s", "whatever only the shell knows as %s" },
  { "modified", "uncommitted changes to %s", "%d files with uncommitted changes: %s" },
  { "staged", "the staged version of %s", "the staged versions of %d files: %s" },
  { "untracked", "the untracked %s", "%d untracked files: %s" },
  { "ignored", "the ignored %s, which no build remakes", "%d ignored files that no build remakes: %s" },
  { "unversioned", "%s, which is in no repo", "%d files that are in no repo: %s" },
  { "stash", "%s", "%d stashes: %s" },
  { "commits", "%s", "%s" },
}

local STASH = "`git stash` would put the changes aside instead."
local SAFER_WAYS = {
  modified = { ["git reset"] = STASH, ["git checkout"] = STASH, ["git restore"] = STASH, ["git switch"] = STASH },
  untracked = { ["git clean"] = "`git stash -u` would put the files aside instead." },
  ignored = { ["git clean"] = "`git clean -e NAME` would keep an ignored file." },
  commits = {
    ["git reset"] = "A branch made first would keep the commits.",
    ["git branch"] = "`git branch -m` would keep it under another name.",
  },
  unknown = { rm = "With the path spelled out, this can be checked." },
}

---@param loss Loss
---@return string
local function name_of(loss)
  if loss.kind == "commits" then
    local commits = loss.count == 1 and "a commit" or loss.count .. " commits"
    return ('%s that only %s has ("%s")'):format(commits, loss.ref:gsub("^refs/%a+/", ""), loss.title)
  elseif loss.kind == "stash" then
    return ('%s ("%s")'):format(loss.ref, loss.title)
  elseif loss.path == "$_" and loss.kind == "unknown" then
    return "the input of " .. loss.by
  end
  return loss.path:gsub("%c", "?") .. (loss.too_large and loss.kind ~= "repository" and " (thousands of files)" or "")
end

---One phrase for each kind.
---@param losses Loss[]
---@return string[]
local function describe(losses)
  local names, phrases = {}, {}
  for _, loss in ipairs(losses) do
    names[loss.kind] = names[loss.kind] or {}
    table.insert(names[loss.kind], name_of(loss))
  end
  for _, kind in ipairs(KINDS) do
    local some = names[kind[1]]
    if some then
      local form = kind[#some == 1 and 2 or 3]:gsub("%%d", #some)
      table.insert(phrases, form:format(output.list(some)))
    end
  end
  return phrases
end

---Notes the files that hold work as the session begins, since the agent's next edit hides their age.
---@param began number? On some hosts, an event comes before the start.
local function note_earlier_work(began)
  local found, work = pcall(files.work, { timeout = 2 })
  local earlier = {}
  for _, loss in ipairs(found and work or {}) do
    earlier[loss.path] = (not began or (loss.changed or 0) < began) and (loss.base or "") or nil
  end
  pcall(state.set, "earlier", earlier) -- if there is too much, the files' times must do
end

---Once a command that got a question has run, its files hold no earlier work any more.
---@param command string
local function forget_destroyed(command)
  local question = state.get("question")
  if question and question.command == command then
    local earlier = state.get("earlier") or {}
    for _, path in ipairs(question.paths) do
      earlier[path] = nil
    end
    state.set("earlier", earlier)
    state.set("question", nil)
  end
end

---Whether all of a loss was made since the session began.
---@param loss Loss
---@param began number?
---@param earlier table<string, string> The hash that each file with earlier work had in HEAD. A commit of the file changes it.
---@return boolean
local function is_sessions_own(loss, began, earlier)
  for path, base in pairs(loss.files or {}) do
    if earlier[path] == base then
      return false
    end
  end
  return began ~= nil and (loss.changed or 0) >= began and earlier[loss.path or ""] ~= (loss.base or "")
end

---Output that is written anew is saved too, but the person is not told.
---@param loss Loss
---@return boolean
local function is_rewritten_output(loss)
  return (loss.by == "a redirect" or loss.by == "tee") and loss.kind ~= "modified"
end

---`planhooks install` makes this file again, and the committed settings beside it run the hooks meanwhile.
---@param loss Loss
---@return boolean
local function is_installed_copy(loss)
  local committed = loss.kind == "ignored" and loss.path:match("^(.*/settings)%.local%.json$")
  if not committed or loss.outside then
    return false
  end
  local own, shared = settings.read(files.read, loss.path), settings.read(files.read, committed .. ".json")
  if not (own and shared and settings.names_planhooks(shared.hooks)) then
    return false
  end
  return json.encode(own) == json.encode({ hooks = settings.without_other_hooks(own).hooks })
end

---@param losses Loss[]
---@param needs_consent Loss[] Those that the person must agree to lose.
---@param copy string What `undo` could do.
local function ask(losses, needs_consent, copy)
  local certain, advice, is_given, places = false, { copy }, {}, {}
  for _, loss in ipairs(needs_consent) do
    local safer = (SAFER_WAYS[loss.kind] or {})[loss.by]
    if safer and not is_given[safer] then
      is_given[safer] = true
      table.insert(advice, safer)
    end
    certain = certain or not loss.uncertain
    table.insert(places, loss.path and loss.kind ~= "unknown" and { path = loss.path, label = loss.kind } or nil)
  end
  local own = #losses - #needs_consent
  local phrases = describe(needs_consent)
  table.insert(phrases, own > 0 and ("and %d more that this session has made"):format(own) or nil)
  local text = ("This command %s destroy work that git cannot give back:\n- %s\nA person must agree. %s"):format(
    certain and "would" or "may",
    table.concat(phrases, "\n- "),
    table.concat(advice, " ")
  )
  output.ask(text, { places = places })
end

---@type Rule
return {
  description = "Saves a copy before a command destroys the session's own work, and asks before it destroys any other.",
  check = function(event)
    if event.name == "SessionStart" then
      if event.session and not state.get("earlier") then
        note_earlier_work(event.session_start)
      end
      return
    elseif event.name ~= "PreToolUse" then
      return forget_destroyed(event.command)
    end
    local losses, failure = shell.losses()
    if not losses then
      return output.ask(NO_WAY_TO_TELL:format(failure))
    end
    for i = #losses, 1, -1 do
      if is_installed_copy(losses[i]) then
        table.remove(losses, i)
      end
    end
    if #losses == 0 then
      return
    end

    local earlier, needs_consent, earlier_paths, announced_by = state.get("earlier") or {}, {}, {}, nil
    for _, loss in ipairs(losses) do
      if
        loss.outside
        or loss.too_large
        or loss.kind == "repository"
        or not is_sessions_own(loss, event.session_start, earlier)
      then
        table.insert(needs_consent, loss)
        table.insert(earlier_paths, earlier[loss.path or ""] and not loss.uncertain and loss.path or nil)
      elseif not is_rewritten_output(loss) then
        announced_by = announced_by or loss.by
      end
    end
    if #earlier_paths > 0 then
      pcall(state.set, "question", { command = event.command, paths = earlier_paths })
    end
    local id, incomplete = shell.save_losses()
    if incomplete then
      local copy = id and "The copy for `planhooks undo` may lack some of it: %s." or "No copy was saved: %s."
      ask(losses, #needs_consent > 0 and needs_consent or losses, copy:format(incomplete))
    elseif #needs_consent > 0 then
      ask(losses, needs_consent, "A copy is saved for `planhooks undo`.")
    elseif announced_by and id then
      output.notify(SAVED:format(announced_by, table.concat(describe(losses), "; "), id), announced_by)
    end
  end,
}
