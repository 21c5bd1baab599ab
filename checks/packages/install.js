// Installs the packages that PopularPackagesTest runs.

const { execFileSync } = require("node:child_process");
const { copyFileSync, existsSync, readdirSync, readFileSync, rmSync } = require("node:fs");

require("../../language-toolchains/npm-install.js");

const REQUIREMENTS = "requirements.txt";
const TARGET = "../target/site-packages";
const INSTALLED = `${TARGET}/.${REQUIREMENTS}`;

if (!existsSync(INSTALLED) || !readFileSync(INSTALLED).equals(readFileSync(REQUIREMENTS))) {
  rmSync(TARGET, { recursive: true, force: true });
  const options = ["--no-deps", "--no-compile", "--only-binary=:all:", "--python-version=3.14"];
  // An older pip compares a package's needs with its own Python, which will never run these.
  options.push("--ignore-requires-python");
  execFileSync("python3", ["-m", "pip", "install", ...options, "-r", REQUIREMENTS, "-t", TARGET], {
    env: { ...process.env, PIP_QUIET: "1", PIP_ROOT_USER_ACTION: "ignore" },
    stdio: "inherit",
  });
  // PyYAML and MarkupSafe have no pure wheel, and work without their optional native code.
  for (const file of readdirSync(TARGET, { recursive: true })) {
    if (/\.(?:so|pyd)$/.test(file)) rmSync(`${TARGET}/${file}`);
  }
  copyFileSync(REQUIREMENTS, INSTALLED);
}
