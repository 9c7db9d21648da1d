---@type Rule
return {
  description = "Reminds the agent when a code edit lies outside the active plan's file set.",
  options = { strict = false },
  check = function(event, options)
    local unlisted = plans.unlisted(event.paths)
    if #unlisted > 0 then
      require("lib.blast")(unlisted, options)
    end
  end,
}
