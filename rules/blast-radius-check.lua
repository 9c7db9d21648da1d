---@type Rule
return {
  description = "Reminds the agent when a code edit lies outside the active plan's file set.",
  options = { strict = false },
  check = function(event, options)
    local spec = plans.active({ with = "plan", guess = true })
    if not spec or #spec.plans == 0 then
      return
    end
    local say = options.strict and output.deny or output.context
    local outside = git.unignored(spec.outside(event.paths))
    if #outside > 0 then
      say(
        ("The plan %s does not list %s. If the task needs this edit, add it to the task's files and say why; if not, undo it."):format(
          output.list(spec.plans),
          output.list(outside)
        )
      )
    end
  end,
}
