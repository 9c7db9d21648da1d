---git.unignored, also for what a shell line removes. Once a folder is gone, git no longer
---knows that the pattern `build/` matches it, so it is asked about a file in that folder.
---@param paths string[]
---@return string[]
return function(paths)
  local is_removed, asked, meant = {}, {}, {}
  for _, command in ipairs(shell.commands("rm")) do
    for _, path in ipairs(command.writes) do
      is_removed[path] = true
    end
  end
  for i, path in ipairs(paths) do
    asked[i] = is_removed[path] and not files.exists(path) and path .. "/any" or path
    meant[asked[i]] = path
  end
  local kept = git.unignored(asked)
  for i, name in ipairs(kept) do
    kept[i] = meant[name]
  end
  return kept
end
