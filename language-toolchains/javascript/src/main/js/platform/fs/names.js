// The functions of `fs` that work on one name, or on what it names.

import { files } from "../../host.js";
import { encodeName, millisecondsOf, modeOf, optionsOf, pathOf } from "./arguments.js";
import { constants } from "./constants.js";
import { systemCall, systemError } from "./errors.js";
import { statsOf } from "./stats.js";

const ANY_EXECUTE_BIT = 0o111;

/** Makes the system call that the host knows by the same name. */
function onPath(syscall, file, ...rest) {
  const path = pathOf(file);
  return systemCall(syscall, () => files[syscall](path, ...rest), path);
}

function onPaths(syscall, first, second) {
  const [from, to] = [pathOf(first), pathOf(second)];
  systemCall(syscall, () => files[syscall](from, to), from, to);
}

function stat(syscall, file, options) {
  const path = pathOf(file);
  const { throwIfNoEntry = true } = optionsOf(options);
  try {
    return statsOf(
      systemCall(syscall, () => files.stat(path, syscall !== "lstat"), path),
      options,
    );
  } catch (error) {
    if (throwIfNoEntry || !["ENOENT", "ENOTDIR"].includes(error.code)) throw error;
  }
}

export const statSync = (path, options) => stat("stat", path, options);
export const lstatSync = (path, options) => stat("lstat", path, options);
export const unlinkSync = (path) => onPath("unlink", path);
export const renameSync = (from, to) => onPaths("rename", from, to);
export const linkSync = (from, to) => onPaths("link", from, to);
export const symlinkSync = (target, path) => onPaths("symlink", target, path);
export const chmodSync = (path, mode) => onPath("chmod", path, modeOf(mode));
export const readlinkSync = (path, options) =>
  encodeName(onPath("readlink", path), optionsOf(options));
export const realpathSync = (path, options) =>
  encodeName(onPath("realpath", path), optionsOf(options));
export const utimesSync = (path, accessed, modified) =>
  onPath("utimes", path, millisecondsOf(accessed), millisecondsOf(modified));

/** As for the superuser, only the right to execute depends on the permissions. */
export function accessSync(path, mode = constants.F_OK) {
  const permissions = stat("access", path).mode;
  if (mode & constants.X_OK && !(permissions & ANY_EXECUTE_BIT))
    throw systemError("EACCES", "access", pathOf(path));
}
