---@type Rule
return {
  description = "Denies a commit or push that would leave Python files untracked.",
  options = { files = { "**/*.py" } },
  check = function(_, options)
    local forgotten = files.filter(git.untracked(), options.files)
    if #forgotten > 0 then
      output.deny(
        ("These files would stay untracked, so code that imports them fails on another checkout: %s.\nAdd them with `git add`, list them in .gitignore, or delete them."):format(
          output.list(forgotten)
        )
      )
    end
  end,
}
