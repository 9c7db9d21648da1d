local CHECK = { "ruff", "check", "--fix", "--force-exclude", "--output-format=concise", "--quiet", "--no-cache" }
local FORMAT = { "ruff", "format", "--force-exclude", "--quiet", "--no-cache" }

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

---@type Rule
return {
  description = "Fixes and formats each edited Python file with ruff, where the project uses it.",
  options = {
    check = CHECK,
    format = FORMAT,
    -- An import is unused until the next edit uses it.
    leave = { "F401" },
  },
  check = function(event, options)
    local moved, edited = only_moved(), {}
    for _, path in ipairs(event.paths) do
      if not moved[path] and files.exists(path) then
        table.insert(edited, path)
      end
    end
    if #edited > 0 then
      for _, job in ipairs(require("lib.formatters")(edited, options, { check = CHECK, format = FORMAT })) do
        require("lib.ruff")(job, options.leave)
      end
    end
  end,
}
