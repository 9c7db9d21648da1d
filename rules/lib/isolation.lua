---What branch-isolation-guard does on a shared branch.
---@param event Event
---@param options table
---@param branch string
return function(event, options, branch)
  local spec = plans.active({ with = "plan", guess = true })
  local plan = spec and spec.plans[1]
  local code = (plan or options.always) and git.unignored(event.paths) or {}
  if #code == 0 then
    return
  elseif options.reason ~= "" then
    return print(("let %s through on %s: %s"):format(output.list(code), branch, options.reason))
  end
  local slug = spec and spec.slug:gsub("[^%w._-]", "-") or "<slug>"
  output.deny(
    ("This edits %s on the shared branch %s%s. First run `git switch -c feat/%s`, or `git worktree add -b feat/%s .worktrees/%s`.%s"):format(
      output.list(code),
      branch,
      plan and " while " .. plan .. " is active" or "",
      slug,
      slug,
      slug,
      plan and " If that plan is finished, set `status: shipped` in it." or ""
    )
  )
end
