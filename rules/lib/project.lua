---Reads the settings files that govern a path.
local project = {}

---@param path string
---@return string folder "." for the root
function project.folder_of(path)
  return path:match("^(.+)/") or "."
end

---The names and texts of the files that match, in a folder and in each above it.
---@param folder string
---@param glob string from each of those folders
---@return string
function project.settings(folder, glob)
  local parts = {}
  for _, path in ipairs(files.glob(folder:gsub("[%[%]{}*?!\\]", "\\%0") .. "/" .. glob)) do
    local readable, text = pcall(files.read, path)
    table.insert(parts, ("%s\n%s\n"):format(path:match("[^/]*$"), readable and text or ""))
  end
  return table.concat(parts) .. (folder == "." and "" or project.settings(project.folder_of(folder), glob))
end

return project
