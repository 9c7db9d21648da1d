-- The files that it guards are the rule's `prints`.

local leaks = require("lib.leaks")

local SHOWN = [[
This would show the model the content of %s, where secrets are kept. A person must agree.%s]]

local NAMES_ONLY = " `cut -d= -f1 %s` shows only the names, and a program can load the file without printing it."

---@param file Printed
---@param options table
---@return boolean
local function is_harmless(file, options)
  if file.content ~= "other" then
    return file.content == "blank" or file.content == "public"
  end
  local name = file.path:match("[^/]*$")
  return files.match(name, options.only_with_secret) or (files.match(name, options.only_if_untracked) and file.in_git)
end

---@param options table
local function check_read(options)
  local paths, places, advice = {}, {}, ""
  for _, file in ipairs(files.printed()) do
    if not is_harmless(file, options) then
      table.insert(paths, file.path)
      table.insert(places, { path = file.path, label = "secret" })
      advice = file.path:find("^[%w._/-]*%.env[%w.]*$") and NAMES_ONLY:format(file.path) or advice
    end
  end
  if #paths > 0 then
    output.ask(SHOWN:format(output.list(paths), advice), { places = places })
  end
end

---@type Rule
return {
  description = "Asks before the model sees an environment, key or credential file, and denies a commit or push that adds a secret.",
  options = {
    scanner = "builtin",
    scan_pushes = true,
    -- Files of these names are often mere settings, so they pass unless the scan finds a secret in them.
    only_with_secret = { ".npmrc", ".yarnrc.yml", "*.tfvars", ".flaskenv" },
    -- So do these, if they are committed.
    only_if_untracked = { ".env.*", ".envrc", "secrets.*", "!*.local" },
    -- The environment files that a commit may add, if the scan finds no secret in them.
    may_be_committed = { ".env.{test,testing,dev,development,ci}" },
  },
  check = function(event, options)
    local scan = { scanner = options.scanner, lenient = true, shared_files = options.may_be_committed }
    if event.name == "PreCommit" then
      leaks.check_commit(scan)
    elseif event.name ~= "PrePush" then
      check_read(options)
    elseif options.scan_pushes then
      leaks.check_push(event, scan)
    end
  end,
}
