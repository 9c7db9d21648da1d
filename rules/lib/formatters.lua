local project = require("lib.project")

local SETTINGS = "{ruff.toml,.ruff.toml,pyproject.toml,setup.cfg,setup.py,tox.ini,noxfile.py,Pipfile,Makefile,justfile,"
  .. "*requirements*.{txt,in},requirements/*.{txt,in},.pre-commit-config.yaml,lefthook.yml,.github/workflows/*}"

-- Each is looked for outside comments.
local RUFF = [[\bruff\b]]
local RUFF_FORMAT = [=[\bruff[ .-]format\b|^\[format\]]=]
local OTHER_FORMATTER = [=[(?:^\s*|\[tool\.|id:\s*|^\s*["']|[\[,]\s*["'])(?:black|yapf|autopep8)\b]=]

-- In a command.
local RUNS_RUFF = [[(^|[ /\\])ruff\b]]

---Files that the same commands run on. A command that is not to run is empty.
---@alias FormatJob { files: string[], check: string[], format: string[] }

---Whether a folder's project lints with ruff, and whether it leaves formatting to another tool.
---@param folder string
---@return boolean uses_ruff
---@return boolean formats_otherwise
local function habits_of(folder)
  local settings = re.replace(project.settings(folder, SETTINGS), "#.*", "")
  return re.match(settings, RUFF),
    re.match(settings, "(?m)" .. OTHER_FORMATTER) and not re.match(settings, "(?m)" .. RUFF_FORMAT)
end

---@param command string[]
---@param folder string
---@return string[] command with its program's path, or empty if it is not installed
local function installed(command, folder)
  local program = command[1] and exec.which(command[1], folder)
  if command[1] and not program and not state.get("told") then
    state.set("told", true)
    output.notify(command[1] .. " is not installed, so it does not run on edited files.")
  end
  return program and { program, unpack(command, 2) } or {}
end

---Chooses the commands for each file. A default one runs only where the project uses it; one from the options always does.
---@param edited string[]
---@param options table
---@param defaults { check: string[], format: string[] }
---@return FormatJob[]
return function(edited, options, defaults)
  local function own(name)
    local line = table.concat(options[name], " ")
    return line ~= table.concat(defaults[name], " ") and line or nil
  end
  local chose_ruff = re.match((own("check") or "") .. " " .. (own("format") or ""), RUNS_RUFF)

  local jobs, by_commands, by_folder = {}, {}, {}
  for _, path in ipairs(edited) do
    local folder = project.folder_of(path)
    if not by_folder[folder] then
      local uses_ruff, formats_otherwise = habits_of(folder)
      uses_ruff = uses_ruff or chose_ruff
      local check = installed((own("check") or uses_ruff) and options.check or {}, folder)
      if re.match(table.concat(check, " "), RUNS_RUFF .. [[\S* check\b]]) then
        -- Without this rule, ruff ends well after a write that failed half way.
        table.insert(check, "--extend-select=E902")
      end
      local format = installed((own("format") or uses_ruff and not formats_otherwise) and options.format or {}, folder)
      local key = (check[1] or "") .. "\n" .. (format[1] or "")
      if not by_commands[key] then
        by_commands[key] = { files = {}, check = check, format = format }
        table.insert(jobs, #check + #format > 0 and by_commands[key] or nil)
      end
      by_folder[folder] = by_commands[key]
    end
    table.insert(by_folder[folder].files, path)
  end
  return jobs
end
