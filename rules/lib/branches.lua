---What the rules assume of branch names.
local branches = {}

---Globs on the branches that people share, by default. origin/HEAD is the remote's default branch.
branches.SHARED = { "main", "master", "origin/HEAD" }

---The name for a new spec on this branch: "cart" on feat/cart.
---@return string
function branches.slug()
  return (git.branch() or ""):match("/([^/]+)$") or "<slug>"
end

return branches
