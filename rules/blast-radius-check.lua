local lists = require("lib.lists")
local unignored = require("lib.unignored")
local words = require("lib.words")

local OUTSIDE = [[
%s does not list %s.
If the task needs this edit, add it to the task's files and say why; if not, undo it.]]

local MAYBE = "%s may be outside %s. If the work needs it, go on and say so in your summary."

local REFUSED = [[
%s does not list %s.
If the task needs it, %s; if not, leave it out.]]

---@param paths string[]
---@return Place[]
local function places_of(paths)
  local places = {}
  for i, path in ipairs(paths) do
    places[i] = { path = path }
  end
  return places
end

---The paths that an action changes, less those that it only restores, or removes as uncommitted files.
---A strict rule must let the agent take a stray edit back.
---@param event Event
---@return string[]
local function without_undoing(event)
  local undone = lists.set(event.restored)
  for _, command in ipairs(shell.commands("rm")) do
    for _, path in ipairs(command.writes) do
      if event.name == "PreToolUse" then
        state.set("removes " .. path, lists.set(git.modified())[path])
      end
      undone[path] = event.name ~= "PreCommit" and state.get("removes " .. path)
    end
  end
  return lists.filter(event.paths, function(path)
    return not undone[path]
  end)
end

---Reminds of the files that may be outside a plan in prose. Such a plan leaves much out,
---so this happens at most once a turn, and once for each file.
---@param plan Plan
---@param paths string[]
local function remind_of_maybe(plan, paths)
  local key = words.name_of(plan) .. (git.branch() or "") .. plan.turn
  local fresh = unignored(lists.filter(paths, function(path)
    return not output.heard(key) and not state.get(plan.title .. "\n" .. path)
  end))
  if fresh[1] then
    state.set(plan.title .. "\n" .. fresh[1], true)
    output.context(MAYBE:format(output.list(fresh), words.name_of(plan)), { key = key, places = places_of(fresh) })
  end
end

---@type Rule
return {
  description = "Reminds the agent when a code edit lies outside the current plan.",
  options = { strict = false },
  check = function(event, options)
    -- This needs no git, and settles most edits.
    local unlisted = plans.unlisted(options.strict and without_undoing(event) or event.paths)
    local key = (git.branch() or "") .. "\n" .. table.concat(unlisted, "\n")
    if #unlisted == 0 or not options.strict and output.heard(key) then
      return
    end
    local plan = plans.current({ with = "scope", guess = event.name ~= "PreCommit" })
    if not plan then
      return
    end
    local outside, maybe = plan.outside(unlisted)
    if not options.strict then
      remind_of_maybe(plan, maybe)
    end
    outside = unignored(options.strict and lists.union(outside, maybe) or outside)
    if outside[1] then
      local say = options.strict and output.deny or output.context
      local text = options.strict and event.name ~= "PostToolUse" and REFUSED or OUTSIDE
      local way = plan.paths[1] and "add it to the task's files first and say why" or "ask the person first"
      local name = words.name_of(plan):gsub("^t", "T")
      say(text:format(name, output.list(outside), way), { key = key, places = places_of(outside) })
    end
  end,
}
