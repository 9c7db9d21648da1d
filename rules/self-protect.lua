---@param paths string[]
---@return string[]
local function guarded(paths)
  local is_script, found = {}, {}
  for _, script in ipairs(#files.filter(paths, "**/*.lua") > 0 and files.rule_scripts() or {}) do
    is_script[script] = true
  end
  for _, path in ipairs(paths) do
    found[#found + 1] = (is_script[path] or not path:find("%.lua$")) and path or nil
  end
  return found
end

---@param command Command
---@return boolean
local function moves_git_hooks(command)
  local line = table.concat(command.args, " "):lower()
  return line:find("%-c core%.hookspath=") ~= nil
    or (
      command.subcommand == "config"
      and (line:find("core%.hookspath %S") or line:find("unset.* core%.hookspath")) ~= nil
    )
end

---@type Rule
return {
  description = "Asks the person before the agent changes or skips the rules.",
  options = {
    commands = {
      "planhooks trust",
      "planhooks uninstall",
      "planhooks rules new",
      "planhooks rules eject",
      "planhooks init",
      "planhooks gate --trust",
    },
    skips = { "git --no-verify", "git commit -n" },
  },
  check = function(event, options)
    local paths = guarded(event.paths)
    if #paths > 0 then
      output.ask(
        ("This changes %s, which decides what the hooks check. A person must agree."):format(output.list(paths))
      )
    end
    for _, command in ipairs(shell.commands(options.commands)) do
      output.ask(("`planhooks %s` changes what the hooks may do. A person must agree."):format(command.subcommand))
    end
    local skips = #shell.commands(options.skips) > 0
    for _, command in ipairs(event.commands) do
      skips = skips or moves_git_hooks(command)
    end
    if skips then
      output.ask("This skips git's own hooks (--no-verify or core.hooksPath). A person must agree; or run it without.")
    end
  end,
}
