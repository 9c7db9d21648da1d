-- Each of the rule's `commands` gets a question, but for pushes and database clients, which are looked at more closely.

local branches = require("lib.branches")

local DESTROYS = "`%s` destroys data that no copy can bring back. A person must agree."

local FRAMEWORKS = [[\b(rails|rake|mix|artisan|console|prisma|manage\.py)\b]]

local PUSHES = {
  force = "forces %s on %s, which drops any commit there that is not here",
  lease = "rewrites %s on %s, which others may build on",
  delete = "deletes %s on %s",
  mirror = "deletes %s on %s that is not here",
}

---@param rewrite Rewrite
---@return string
local function target_of(rewrite)
  return rewrite.target == "*" and "each branch" or rewrite.target or "each ref"
end

---@param options table
local function check_pushes(options)
  local groups, lines, advice = {}, {}, ""
  for _, rewrite in ipairs(shell.rewrites()) do
    local is_own = rewrite.branch ~= nil and not git.match_branch(rewrite.branch, options.shared_branches)
    if not (rewrite.how == "lease" and is_own) then
      local last = groups[#groups]
      if not last or last.how ~= rewrite.how or last.remote ~= rewrite.remote then
        table.insert(groups, { how = rewrite.how, remote = rewrite.remote, targets = {} })
      end
      table.insert(groups[#groups].targets, target_of(rewrite))
    end
    if rewrite.how == "force" and is_own then
      advice = " `--force-with-lease` is safer, and needs no question."
    elseif rewrite.how == "lease" and not rewrite.branch then
      advice = " A branch of your own passes if it is spelled out."
    end
  end
  for i, group in ipairs(groups) do
    lines[i] = PUSHES[group.how]:format(output.list(group.targets), group.remote)
  end
  if #lines > 0 then
    output.ask(("This push %s. A person must agree.%s"):format(output.list(lines, "; "), advice))
  end
end

---The first statement for a database that destroys data, also if the client runs in a container.
---@param text string
---@param options table
---@return string?
local function find_statement(text, options)
  if re.match(text, options.scratch_databases) then
    return nil
  end
  for _, database in ipairs(options.databases) do
    local _, statement = re.find(text, database.statement)
    if statement and re.match(text, database.client) then
      return (statement:gsub("[%s;]+", " "):gsub("[ \"']+$", ""))
    end
  end
end

---@param command Command
---@param text string
---@param options table
---@return boolean
local function is_for_tests(command, text, options)
  local words = { text }
  for name, value in pairs(command.env) do
    table.insert(words, name .. "=" .. value)
  end
  return re.match(table.concat(words, ";"), options.test_environment) and re.match(text, FRAMEWORKS)
end

---@param command Command
---@return string
local function short_line(command)
  local line = table.concat({ command.program, unpack(command.args, 1, math.min(#command.args, 8)) }, " ")
  return #line > 100 and line:sub(1, 100) .. "…" or line
end

---@type Rule
return {
  description = "Asks before a push that forces or deletes, and before a command that destroys a database, a volume, a disk or cloud resources.",
  options = {
    shared_branches = { "develop", "release/**", unpack(branches.SHARED) },
    -- With one of these, a command does nothing.
    dry_runs = [[^(help|--?help|--version|--dry-?run(=client|=server|=true)?|--preview-only|--what-if|--no-act)$]],
    -- The commands that run whatever statements they are given. The patterns see their words and input, each ended by a semicolon.
    clients = [[^(psql|mysql|mariadb|sqlite3|duckdb|sqlcmd|clickhouse-client|mongo|mongosh|\w+-cli|ssh|]]
      .. [[(docker|podman|kubectl)(?s:.*)(exec|;run));]],
    databases = {
      {
        client = [[\b(psql|mysql|mariadb|sqlite3|duckdb|sqlcmd|clickhouse-client)\b]],
        statement = [[(?i)(?:;(?:--\w+=|-[ce])?|-[ce] \\?["'])\s*(?:--.*\n\s*)*]]
          .. [[((?:drop\s+(?:database|schema|table|owned)|truncate)\s+[^;\n]+|alter\s+table\s[^;]*\bdrop\s+column\s[^;\n]+|]]
          .. [[delete\s+from\s+[^\s;]+(?:\s+where\s+(?:true|1\s*=\s*1))?\s*;)]],
      },
      { client = [[\bmongo(sh)?\b]], statement = [[([\w.]*\.(?:dropDatabase\(\)|drop\(\)|deleteMany\(\{\s*\}\)))]] },
      { client = [[\b(redis|valkey)-cli\b]], statement = [[(?i)\b(flushall|flushdb)\b]] },
      { client = [[\bdropdb\b]], statement = [[\b(dropdb)\b]] },
      {
        client = FRAMEWORKS,
        statement = [[\b(db:(?:drop|reset|wipe)|ecto\.(?:drop|reset)|migrate[:; ](?:fresh|refresh|reset)|manage\.py[; ]flush)\b]],
      },
    },
    -- With this among its words or variables, a framework's command works on the tests' own database.
    test_environment = [[(\b(RAILS|RACK|MIX|APP)_ENV|--env)=test(ing)?\b]],
    scratch_databases = [[^(sqlite3|duckdb);(-[^;]*;)*(:memory:|/tmp/)]],
  },
  check = function(event, options)
    local pushes = false
    for _, command in ipairs(event.commands) do
      local is_dry = false
      for _, word in ipairs(command.args) do
        is_dry = is_dry or re.match(word, options.dry_runs)
      end
      local text =
        table.concat({ command.program or "", table.concat(command.args, ";"), command.stdin or "", "" }, ";")
      if command.program == "git" then
        pushes = true
      elseif not is_dry and not is_for_tests(command, text, options) then
        local what = not re.match(text, options.clients) and short_line(command) or find_statement(text, options)
        if what then
          output.ask(DESTROYS:format(what))
        end
      end
    end
    if pushes then
      check_pushes(options)
    end
  end,
}
