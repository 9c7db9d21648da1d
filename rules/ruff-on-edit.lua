-- In three steps: find the files that were edited, choose the commands for each, and run them.

local project = require("lib.project")

local DEFAULTS = {
  check = { "ruff", "check", "--fix", "--force-exclude", "--output-format=concise", "--quiet", "--no-cache" },
  format = { "ruff", "format", "--force-exclude", "--quiet", "--no-cache" },
}

-- 1. The files that were edited

-- These put a file in place as it already was.
local MOVES = { mv = true, ln = true, ["git mv"] = true, ["git restore"] = true, ["git checkout"] = true }

---The paths that a shell line only moves or restores.
---@return table<string, boolean>
local function only_moved()
  local moved = {}
  for _, command in ipairs(shell.commands()) do
    local moves = MOVES[command.program == "git" and "git " .. (command.subcommand or "") or command.program] or false
    for _, path in ipairs(command.writes) do
      -- As in `sed … > new && mv new cart.py`.
      moves = moves and (moved[path] ~= false or command.program == "git" and command.subcommand ~= "mv")
    end
    for _, path in ipairs(command.writes) do
      moved[path] = moves
    end
  end
  return moved
end

---@param paths string[]
---@return string[]
local function edited_among(paths)
  local moved, edited = only_moved(), {}
  for _, path in ipairs(paths) do
    if not moved[path] and files.exists(path) then
      table.insert(edited, path)
    end
  end
  return edited
end

-- 2. The commands for each file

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
local function tools_of(folder)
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

---The command that the options give in place of a default one, as a line.
---@param options table
---@param name "check"|"format"
---@return string?
local function own_command(options, name)
  local line = table.concat(options[name], " ")
  return line ~= table.concat(DEFAULTS[name], " ") and line or nil
end

---A default command runs only where the project uses ruff. One from the options always does.
---@param folder string
---@param options table
---@return FormatJob job with no files yet
local function job_for(folder, options)
  local own_check, own_format = own_command(options, "check"), own_command(options, "format")
  local uses_ruff, formats_otherwise = tools_of(folder)
  uses_ruff = uses_ruff or re.match((own_check or "") .. " " .. (own_format or ""), RUNS_RUFF)
  local check = installed((own_check or uses_ruff) and options.check or {}, folder)
  if re.match(table.concat(check, " "), RUNS_RUFF .. [[\S* check\b]]) then
    -- Without this code, ruff ends well after a write that failed half way.
    table.insert(check, "--extend-select=E902")
  end
  local format = installed((own_format or uses_ruff and not formats_otherwise) and options.format or {}, folder)
  return { files = {}, check = check, format = format }
end

---Groups the files by the programs that run on them, and leaves out those on which none does.
---@param edited string[]
---@param options table
---@return FormatJob[]
local function jobs_for(edited, options)
  local jobs, by_programs, by_folder = {}, {}, {}
  for _, path in ipairs(edited) do
    local folder = project.folder_of(path)
    if not by_folder[folder] then
      local job = job_for(folder, options)
      local programs = (job.check[1] or "") .. "\n" .. (job.format[1] or "")
      if not by_programs[programs] and #job.check + #job.format > 0 then
        table.insert(jobs, job)
      end
      by_programs[programs] = by_programs[programs] or job
      by_folder[folder] = by_programs[programs]
    end
    table.insert(by_folder[folder].files, path)
  end
  return jobs
end

-- 3. Running them

-- Either variable that forces colour would win over NO_COLOR.
local NO_COLOUR = { NO_COLOR = "1", FORCE_COLOR = "", CLICOLOR_FORCE = "0" }

local FAULTS_REMAIN = 1
-- ruff reports a failed write as one more fault, under this code or name.
local WRITE_FAILED = [[:\d+:\d+: (?:E902|io-error)\b]]

---@param paths string[]
---@return table<string, string?>
local function texts_of(paths)
  local texts = {}
  for _, path in ipairs(paths) do
    texts[path] = files.read(path)
  end
  return texts
end

---Whether a file looks as if a write to it stopped half way.
---@param before table<string, string?>
---@return boolean
local function any_cut_short(before)
  for path, old in pairs(before) do
    local new = files.read(path) or ""
    local lost_its_end = old:sub(1, #new) == new and old:find("%S", #new + 1)
    if lost_its_end or (old:sub(-1) == "\n" and new:sub(-1) ~= "\n") then
      return true
    end
  end
  return false
end

---Runs a command that rewrites files. If it fails, they get their texts back.
---@param argv string[]
---@param paths string[]
---@param is_check boolean whether it also fails for faults that it leaves
---@return Result
local function rewrite(argv, paths, is_check)
  local before, result = texts_of(paths), nil
  local restored = files.attempt(paths, function()
    result = exec.run(argv, { files = paths, env = NO_COLOUR })
    local only_faults = is_check and result.status == FAULTS_REMAIN and not re.match(result.stdout, WRITE_FAILED)
    return result.ok or only_faults and not any_cut_short(before)
  end)
  if #restored > 0 and #paths > 1 then
    -- One broken file need not cost the others their formatting.
    for _, path in ipairs(restored) do
      rewrite(argv, { path }, is_check)
    end
  elseif #restored > 0 then
    output.context(
      ("%s failed while it wrote %s, so the text was restored."):format(argv[1]:match("[^/\\]*$"), paths[1])
    )
  end
  return result --[[@as Result]]
end

---In preview mode ruff prints a rule's name in place of its code.
---@param check string[]
---@param code string
---@return string
local function name_of(check, code)
  local argv = {}
  for _, word in ipairs(check) do
    if word == "check" then
      table.insert(argv, "rule")
      table.insert(argv, "--output-format=json")
      return exec.run(argv, { files = { code } }).stdout:match('"name":%s*"(.-)"') or code
    end
    table.insert(argv, word)
  end
  return code
end

---Runs the check, and gives the faults that remain.
---@param job FormatJob
---@param leave string[]
---@return string[]
local function run_check(job, leave)
  if #job.check == 0 then
    return {}
  end
  -- Not --ignore, under which ruff would strip each `# noqa` of these codes as needless.
  local argv, is_left, faults = { unpack(job.check) }, {}, {}
  for _, code in ipairs(leave) do
    table.insert(argv, "--unfixable=" .. code)
  end
  local result = rewrite(argv, job.files, true)
  local report = result.ok and "" or result.stdout .. result.stderr
  for _, code in ipairs(leave) do
    is_left[code] = true
    is_left[report:find(":%d+:%d+: %l") and name_of(job.check, code) or code] = true
  end
  for line in report:gmatch("[^\n]+") do
    if not is_left[line:match(":%d+:%d+: ([%w-]+)")] then
      table.insert(faults, line)
    end
  end
  return faults
end

---Fixes and formats a job's files, and tells the agent what changed and what remains.
---@param job FormatJob
---@param leave string[]
local function run_job(job, leave)
  local program, before = (job.check[1] or job.format[1]):match("[^/\\]*$"), texts_of(job.files)
  local faults = run_check(job, leave)
  local formatted = #job.format > 0 and rewrite(job.format, job.files, false)
  local changed = {}
  for _, path in ipairs(job.files) do
    if files.read(path) ~= before[path] then
      table.insert(changed, path)
    end
  end
  if #changed > 0 then
    output.context(("%s changed %s. Read the new text before your next edit."):format(program, output.list(changed)))
    faults = #faults > 0 and run_check(job, leave) or {} -- their lines have moved
  end
  if #faults == 0 and formatted and not formatted.ok and formatted.tail ~= "" then
    faults = { formatted.tail }
  end
  if #faults > 0 then
    output.context(program .. " found faults that it cannot fix. Mend them:\n" .. output.list(faults, "\n"))
  end
end

---@type Rule
return {
  description = "Fixes and formats each edited Python file with ruff, where the project uses it.",
  options = {
    check = DEFAULTS.check,
    format = DEFAULTS.format,
    -- An import is unused until the next edit uses it.
    leave = { "F401" },
  },
  check = function(event, options)
    for _, job in ipairs(jobs_for(edited_among(event.paths), options)) do
      run_job(job, options.leave)
    end
  end,
}
