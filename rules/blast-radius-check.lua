local unignored = require("lib.unignored")

local OUTSIDE = [[
The plan %s does not list %s.
If the task needs this edit, add it to the task's files and say why; if not, undo it.]]

---@type Rule
return {
  description = "Reminds the agent when a code edit lies outside the active plan's file set.",
  options = { strict = false },
  check = function(event, options)
    -- This needs no git, and settles most edits.
    local unlisted = plans.unlisted(event.paths)
    if #unlisted == 0 then
      return
    end
    local key = (git.branch() or "") .. "\n" .. table.concat(unlisted, "\n")
    if not options.strict and output.heard(key) then
      return
    end
    local spec = plans.active({ guess = true })
    if not spec or #spec.plans == 0 then
      return
    end
    local outside = unignored(spec.outside(unlisted))
    if #outside > 0 then
      local say, places = options.strict and output.deny or output.context, {}
      for i, path in ipairs(outside) do
        places[i] = { path = path }
      end
      say(OUTSIDE:format(output.list(spec.plans), output.list(outside)), { key = key, places = places })
    end
  end,
}
