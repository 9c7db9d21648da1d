---@type Rule
return {
  description = "Denies code edits on a shared branch while a plan is active.",
  options = { branches = { "main", "master", "origin/HEAD" }, always = false, reason = "" },
  check = function(event, options)
    local branch = git.branch()
    if branch and git.match_branch(branch, options.branches) then
      require("lib.isolation")(event, options, branch)
    end
  end,
}
