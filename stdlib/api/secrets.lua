---@meta

---Where a secret is. Its value is never given.
---@class Leak
---@field path string
---@field line? integer
---@field what string Such as "GitHub token".

---The secret scan.
---@class planhooks.secrets
secrets = {}

---The secrets and environment files that `git.changes()` adds.
---@param scanner? "builtin"|"gitleaks" gitleaks is a program, so it needs trust.
---@return Leak[]
function secrets.scan(scanner) end

---A text with its secrets masked. Every message and log entry is masked anyway.
---@param text string
---@return string
function secrets.mask(text) end
