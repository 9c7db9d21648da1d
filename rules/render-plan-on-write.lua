local FAULT = [[
Part of %s cannot be understood. Mend it, so that the rules can read all of it.
%s]]

---@type Rule
return {
  description = "Renders an edited PLAN.md to PLAN.html beside it.",
  options = { page = "PLAN.html" },
  check = function(event, options)
    for _, path in ipairs(event.paths) do
      local page, fault = plans.render(path)
      if page then
        files.write((path:match("^.*/") or "") .. options.page, page)
      end
      if fault then
        output.context(FAULT:format(path, fault))
      end
    end
  end,
}
