---Runs the check, and gives the faults that remain.
---@param edited string[]
---@param options table
---@return string[]
local function check(edited, options)
  -- Not --ignore, under which ruff would strip each `# noqa` of these codes as needless.
  local argv, is_left = { unpack(options.check) }, {}
  for _, code in ipairs(options.leave) do
    table.insert(argv, "--unfixable=" .. code)
    is_left[code] = true
  end
  local result, faults = exec.run(argv, { files = edited, env = { NO_COLOR = "1" } }), {}
  for line in (result.ok and "" or result.stdout .. result.stderr):gmatch("[^\n]+") do
    if not is_left[line:match(":%d+:%d+: (%w+)")] then
      table.insert(faults, line)
    end
  end
  return faults
end

---What ruff-on-edit does once there are files and a ruff.
---@param edited string[]
---@param before table<string, string> their texts
---@param options table
return function(edited, before, options)
  local program, faults = options.check[1], check(edited, options)
  local formatted = #options.format > 0 and exec.run(options.format, { files = edited })
  local changed = {}
  for _, path in ipairs(edited) do
    if files.read(path) ~= before[path] then
      table.insert(changed, path)
    end
  end
  if #changed > 0 then
    output.context(("%s changed %s. Read the new text before your next edit."):format(program, output.list(changed)))
    faults = #faults > 0 and check(edited, options) or {} -- their lines have moved
  end
  if #faults == 0 and formatted and not formatted.ok then
    faults = { formatted.tail }
  end
  if #faults > 0 then
    output.context(program .. " found faults that it cannot fix. Mend them:\n" .. output.list(faults, "\n"))
  end
end
