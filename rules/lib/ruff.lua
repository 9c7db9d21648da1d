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
local function check(job, leave)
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
return function(job, leave)
  local program, before = (job.check[1] or job.format[1]):match("[^/\\]*$"), texts_of(job.files)
  local faults = check(job, leave)
  local formatted = #job.format > 0 and rewrite(job.format, job.files, false)
  local changed = {}
  for _, path in ipairs(job.files) do
    if files.read(path) ~= before[path] then
      table.insert(changed, path)
    end
  end
  if #changed > 0 then
    output.context(("%s changed %s. Read the new text before your next edit."):format(program, output.list(changed)))
    faults = #faults > 0 and check(job, leave) or {} -- their lines have moved
  end
  if #faults == 0 and formatted and not formatted.ok and formatted.tail ~= "" then
    faults = { formatted.tail }
  end
  if #faults > 0 then
    output.context(program .. " found faults that it cannot fix. Mend them:\n" .. output.list(faults, "\n"))
  end
end
