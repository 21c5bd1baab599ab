// Installs the current folder's locked npm dependencies, unless they are installed already.

const { execSync } = require("node:child_process");
const { copyFileSync, existsSync, readFileSync } = require("node:fs");

const LOCK = "package-lock.json";
const INSTALLED_LOCK = "node_modules/.installed-lock.json";

if (!existsSync(INSTALLED_LOCK) || !readFileSync(INSTALLED_LOCK).equals(readFileSync(LOCK))) {
  execSync("npm ci --ignore-scripts --no-audit --no-fund", { stdio: "inherit" });
  copyFileSync(LOCK, INSTALLED_LOCK);
}
