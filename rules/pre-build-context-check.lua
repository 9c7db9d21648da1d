local packet = require("lib.packet")

---@type Rule
return {
  description = "Before a code edit or a build, reminds the agent if there is no context packet.",
  options = { packets = packet.places, strict = false },
  check = function(event, options)
    if (not options.strict and output.heard("no packet")) or packet.find(options.packets) then
      return
    end
    if #event.commands > 0 or #git.unignored(event.paths) > 0 then
      local say = options.strict and output.deny or output.context
      say(
        "There is no context packet for this work. Before you build on, write one from the selected slice, at one of:\n- "
          .. table.concat(options.packets, "\n- ")
          .. "\nA small change that needs no shaping may go on without one.",
        "no packet"
      )
    end
  end,
}
