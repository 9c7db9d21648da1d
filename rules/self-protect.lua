local settings = require("lib.settings")

local SKIPS = [[
This skips git's own hooks (--no-verify, core.hooksPath, or a variable such as HUSKY, LEFTHOOK, SKIP or GIT_CONFIG_*).
A person must agree; or run it without.]]

-- A variable that is exported reaches these too, but they neither commit nor push.
local HARMLESS = "^(add|blame|diff|fetch|grep|init|log|ls-files|rev-parse|show|status)$"

---@param command Command
---@return boolean
local function is_harmless(command)
  if command.subcommand == "config" then
    return not table.concat(command.args, " "):find("hook")
  end
  return re.match(command.subcommand or "", HARMLESS)
end

---Whether an edit to an agent's settings changes only other tools' hooks, and the person has allowed the edit before it.
---That edit counts as allowed if the file now holds what it proposed.
---@param path string
---@return boolean
local function follows_allowed_edit(path)
  local old, proposed = settings.read(files.read, path), settings.read(files.proposed, path)
  if not (old and proposed) then
    return false
  end
  local was_allowed = state.get("proposed " .. path) == json.encode(old)
  pcall(state.set, "proposed " .. path, json.encode(proposed)) -- past the limit of state, the next edit gets a question
  return was_allowed
    and json.encode(settings.without_other_hooks(old)) == json.encode(settings.without_other_hooks(proposed))
end

---@type Rule
return {
  description = "Asks the person before the agent changes or skips the rules.",
  -- What it guards are the rule's `paths` and `commands`. A Lua file counts only if a rule runs it.
  check = function(event)
    local is_script, guarded = {}, {}
    if #files.filter(event.paths, "**/*.lua") > 0 then
      for _, script in ipairs(files.rule_scripts()) do
        is_script[script] = true
      end
    end
    for _, path in ipairs(event.paths) do
      local is_guarded = is_script[path] or not path:find("%.lua$")
      if is_guarded and files.would_change(path) and (event.command or not follows_allowed_edit(path)) then
        table.insert(guarded, path)
      end
    end
    if #guarded > 0 then
      local names = output.list(guarded)
      local verb = #guarded == 1 and "decides" or "decide"
      output.ask(("This changes %s, which %s what the hooks check. A person must agree."):format(names, verb))
    end

    for _, command in ipairs(event.commands) do
      if command.program ~= "git" then
        local name = table.concat({ command.program or "This", command.subcommand }, " ")
        output.ask(("`%s` changes what the hooks may do. A person must agree."):format(name))
      elseif not is_harmless(command) then
        output.ask(SKIPS)
      end
    end
  end,
}
