local branches = require("lib.branches")

local ON_SHARED = "This commit is on the shared branch %s. "
  .. "Before you push, put the work on a branch of its own: `git switch -c feat/<slug>`."

---@type Rule
return {
  description = "Reminds the agent when it commits to a shared branch.",
  options = { branches = branches.SHARED },
  check = function(_, options)
    local branch = git.branch()
    if branch and git.match_branch(branch, options.branches) then
      output.context(ON_SHARED:format(branch))
    end
  end,
}
