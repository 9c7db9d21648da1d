---@type Rule
return {
  description = "Denies code edits on a shared branch while a plan is active.",
  options = { branches = { "main", "master" }, always = false, reason = "" },
  check = function(event, options)
    local branch = git.branch()
    if branch and files.match(branch, options.branches) then
      require("lib.isolation")(event, options, branch)
    end
  end,
}
