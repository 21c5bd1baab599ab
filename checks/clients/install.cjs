// Installs the clients that others wrote, for the tests in the package `clients`.

const { execFileSync } = require("node:child_process");
const { copyFileSync, existsSync, readFileSync, rmSync } = require("node:fs");

require("../../language-toolchains/npm-install.js");

const REQUIREMENTS = "requirements.txt";
const TARGET = "../target/client-packages";
const INSTALLED = `${TARGET}/.${REQUIREMENTS}`;

if (!existsSync(INSTALLED) || !readFileSync(INSTALLED).equals(readFileSync(REQUIREMENTS))) {
  rmSync(TARGET, { recursive: true, force: true });
  execFileSync("python3", ["-m", "pip", "install", "--no-deps", "-r", REQUIREMENTS, "-t", TARGET], {
    env: { ...process.env, PIP_QUIET: "1", PIP_ROOT_USER_ACTION: "ignore" },
    stdio: "inherit",
  });
  copyFileSync(REQUIREMENTS, INSTALLED);
}
