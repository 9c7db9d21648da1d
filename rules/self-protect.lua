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
      if (is_script[path] or not path:find("%.lua$")) and files.would_change(path) then
        table.insert(guarded, path)
      end
    end
    if #guarded > 0 then
      local names = output.list(guarded)
      output.ask(("This changes %s, which decides what the hooks check. A person must agree."):format(names))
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
