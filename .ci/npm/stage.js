// Lays out the npm packages, one for each build and one that picks: stage.js NAME VERSION FOLDER BUILD...
// A build is a folder whose name ends in _GOOS_GOARCH.
const fs = require("node:fs");
const path = require("node:path");

const [name, version, folder, ...builds] = process.argv.slice(2);
const NOTICES = "THIRD-PARTY-NOTICES.txt";

/**
 * @param {string} dir
 * @param {object} fields
 * @param {Record<string, string>} files where each comes from, by its path in the package
 */
function stage(dir, fields, files) {
  for (const [to, from] of Object.entries(files)) fs.cpSync(from, path.join(folder, dir, to));
  const manifest = { name, version, description: "Keeps coding agents on their plans", ...fields };
  fs.writeFileSync(path.join(folder, dir, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
}

/** @type {Record<string, string>} */
const optionalDependencies = {};
for (const build of builds) {
  const [os, cpu] = build.replace(/windows(?=_\w+$)/, "win32").replace(/amd64$/, "x64").split("_").slice(-2);
  const binary = os === "win32" ? "planhooks.exe" : "planhooks";
  // It has no "bin": npm 10 would remove the picker's link with the packages of the other platforms.
  const fields = { name: `${name}-${os}-${cpu}`, os: [os], cpu: [cpu] };
  stage(`${os}-${cpu}`, fields, { [binary]: path.join(build, binary), [NOTICES]: path.join(build, NOTICES) });
  optionalDependencies[fields.name] = version;
}

// One path must serve every platform, and Windows runs only what ends in .exe. npm makes its
// links and shims between preinstall and install, so those lead straight to the binary.
stage(
  "picker",
  { bin: { planhooks: "planhooks.exe" }, scripts: { preinstall: "node pick.js" }, optionalDependencies },
  {
    "planhooks.exe": path.join(__dirname, "first-run.js"),
    "pick.js": path.join(__dirname, "pick.js"),
    [NOTICES]: path.join(builds[0], NOTICES),
  },
);
