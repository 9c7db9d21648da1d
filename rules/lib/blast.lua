local OUTSIDE = [[
The plan %s does not list %s.
If the task needs this edit, add it to the task's files and say why; if not, undo it.]]

---What blast-radius-check does about files that some active plan does not list.
---@param unlisted string[]
---@param options table
return function(unlisted, options)
  local key = (git.branch() or "") .. "\n" .. table.concat(unlisted, "\n")
  if not options.strict and output.heard(key) then
    return
  end
  local spec = plans.active({ guess = true })
  if not spec or #spec.plans == 0 then
    return
  end
  local outside = require("lib.unignored")(spec.outside(unlisted))
  if #outside > 0 then
    local say = options.strict and output.deny or output.context
    say(OUTSIDE:format(output.list(spec.plans), output.list(outside)), key)
  end
end
