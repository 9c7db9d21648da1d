local UNTRACKED = [[
These files would stay untracked, so code that imports them fails on another checkout: %s.
Commit them, list them in .gitignore, or delete them.]]

---@type Rule
return {
  description = "Denies a commit or push that would leave Python files untracked.",
  options = { files = { "**/*.py" } },
  check = function(_, options)
    local forgotten = files.filter(git.untracked(), options.files)
    if #forgotten > 0 then
      local places = {}
      for i, path in ipairs(forgotten) do
        places[i] = { path = path }
      end
      output.deny(UNTRACKED:format(output.list(forgotten)), { places = places })
    end
  end,
}
