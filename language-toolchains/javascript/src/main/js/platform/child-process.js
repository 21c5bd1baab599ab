import { needsContainer } from "../host.js";

const FUNCTIONS = ["exec", "execFile", "execFileSync", "execSync", "fork", "spawn", "spawnSync"];

export const childProcessModule = Object.fromEntries(
  FUNCTIONS.map((name) => [name, () => needsContainer(`child_process.${name}`)]),
);
