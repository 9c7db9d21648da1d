// Puts this platform's binary in the place of the package's command, so that no hook waits for Node.
const fs = require("node:fs");
const path = require("node:path");

const { name, optionalDependencies } = JSON.parse(fs.readFileSync(path.join(__dirname, "package.json"), "utf8"));
const platform = `${process.platform}-${process.arch}`;
const command = path.join(__dirname, "planhooks.exe");

/**
 * Status 1 blocks nothing in an agent's hook.
 * @param {string} reason
 * @returns {never}
 */
function fail(reason) {
  console.error(`planhooks: ${reason}`);
  process.exit(1);
}

function findBinary() {
  const holder = `${name}-${platform}`;
  if (!optionalDependencies[holder]) fail(`there is no build for ${platform}; build it from its source with Go`);
  try {
    return require.resolve(`${holder}/${process.platform === "win32" ? "planhooks.exe" : "planhooks"}`);
  } catch {
    return fail(`its binary is in the package ${holder}, which is missing; install ${name} again with --include=optional`);
  }
}

function pick() {
  // Hooks may start side by side, and none may see half a file.
  const copy = `${command}.${process.pid}`;
  try {
    fs.copyFileSync(findBinary(), copy);
    fs.chmodSync(copy, 0o755);
    fs.renameSync(copy, command);
  } catch (error) {
    fs.rmSync(copy, { force: true });
    fail(`its binary cannot be put in place (${error}); run planhooks once as the user who installed it`);
  }
}

if (require.main === module) pick();
module.exports = { command, fail, findBinary, name, pick };
