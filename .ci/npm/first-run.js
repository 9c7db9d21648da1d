#!/usr/bin/env node
// The package's command until pick.js replaces it, and so what runs first if install scripts were off.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { command, fail, findBinary, name, pick } = require("./pick.js");

// A shim, as on Windows or from pnpm, has "node" written into it, and would give the binary to Node.
if (!fs.lstatSync(process.argv[1]).isSymbolicLink()) {
  fail(`the install script of ${name} has not run; allow it and install again, or copy ${findBinary()} to a folder on your PATH`);
}
pick();
const { status, error } = spawnSync(command, process.argv.slice(2), { argv0: process.argv[1], stdio: "inherit" });
if (error) fail(error.message);
process.exit(status ?? 1);
