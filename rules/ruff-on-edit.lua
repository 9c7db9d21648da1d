---@type Rule
return {
  description = "Fixes and formats each edited Python file with ruff.",
  options = {
    -- An import is unused until the next edit uses it, so F401 is left alone.
    check = {
      "ruff",
      "check",
      "--fix",
      "--ignore=F401",
      "--force-exclude",
      "--output-format=concise",
      "--quiet",
      "--no-cache",
    },
    format = { "ruff", "format", "--force-exclude", "--quiet", "--no-cache" },
  },
  check = function(event, options)
    local edited, before = {}, {}
    for _, path in ipairs(event.paths) do
      before[path] = files.read(path)
      edited[#edited + 1] = before[path] and path or nil
    end
    if #edited == 0 then
      return
    elseif not exec.which(options.check[1]) then
      return output.notify(
        options.check[1] .. " is not installed, so edited Python files are not checked or formatted."
      )
    end

    local checked = exec.run(options.check, { files = edited })
    local formatted = exec.run(options.format, { files = edited })
    local notes = {}
    for _, path in ipairs(edited) do
      if files.read(path) ~= before[path] then
        notes[#notes + 1] = ("ruff changed %s. Read it again before your next edit to it."):format(path)
      end
    end
    if #notes > 0 and not checked.ok then
      checked = exec.run(options.check, { files = edited }) -- the lines have moved
    end
    local failed = not checked.ok and checked or not formatted.ok and formatted
    if failed then
      notes[#notes + 1] = "ruff found faults that it cannot fix. Mend them:\n" .. failed.tail
    end
    if #notes > 0 then
      output.context(table.concat(notes, "\n"))
    end
  end,
}
