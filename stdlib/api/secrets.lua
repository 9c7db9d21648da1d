---@meta

---Where a secret is. Its value is never given.
---@class Leak
---@field path string
---@field line? integer
---@field what string Such as "GitHub token".

---A secret in one commit of a push.
---@class PushLeak
---@field path string Or "commit message".
---@field line? integer As in that commit.
---@field what string
---@field commit? string Its hash. nil if the command line has yet to make it.
---@field time integer The earlier of the commit's two dates, in seconds since 1970.

---What the scan of a push found.
---@class PushScan
---@field leaks PushLeak[] Those of the newest commits first.
---@field unscanned? string Why some commits were not scanned.
---@field unsure boolean Whether only the shell knows which refs are pushed, so that all were scanned.

---The secret scan.
---@class planhooks.secrets
secrets = {}

---The secrets and environment files that `git.changes()` adds.
---@param scanner? "builtin"|"gitleaks" gitleaks is a program, so it needs trust.
---@param settings? { lenient?: boolean } If the commit cannot be predicted, do not raise: scan all that is uncommitted or that the line writes, and say so.
---@return Leak[] leaks
---@return boolean? unsure
function secrets.scan(scanner, settings) end

---On PrePush, the secrets in each commit that no remote has yet, but for lines that are marked at the tip.
---@param scanner? "builtin"|"gitleaks"
---@param settings? { lenient?: boolean } If the line cannot be predicted, do not raise: scan the commits that exist.
---@return PushScan
function secrets.scan_push(scanner, settings) end

---A text with its secrets masked. Every message and log entry is masked anyway.
---@param text string
---@return string
function secrets.mask(text) end
