// The functions of `fs` that work on folders and whole trees.

import { files, randomBytes } from "../../host.js";
import { unavailable } from "../absent.js";
import { pathModule } from "../path.js";
import { encodeName, modeOf, optionsOf, pathOf } from "./arguments.js";
import { constants } from "./constants.js";
import { copyFileSync } from "./contents.js";
import { existsSync, UMASK } from "./descriptors.js";
import { systemCall } from "./errors.js";
import {
  lstatSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
  unlinkSync,
} from "./names.js";
import { Dirent } from "./stats.js";

const { basename, dirname, join, resolve } = pathModule;
const AFTER_THE_DOTS = 2;
const IF_PRESENT = { throwIfNoEntry: false };

const refusal = (code, message, path) => Object.assign(new Error(message), { code, path });

/** With `recursive`, returns the first folder that it made. */
export function mkdirSync(folder, options) {
  const path = pathOf(folder);
  const { recursive, mode } = typeof options === "object" ? (options ?? {}) : { mode: options };
  const parent = dirname(path);
  const first = recursive && !existsSync(parent) ? mkdirSync(parent, options) : undefined;
  if (recursive && statSync(path, IF_PRESENT)?.isDirectory()) return first;
  systemCall("mkdir", () => files.mkdir(path), path);
  if (mode !== undefined) files.chmod(path, modeOf(mode) & ~UMASK);
  return recursive ? (first ?? resolve(path)) : undefined;
}

export function mkdtempSync(prefix, options) {
  const path =
    pathOf(prefix) + Array.from(randomBytes(6), (byte) => (byte % 36).toString(36)).join("");
  systemCall("mkdtemp", () => files.mkdir(path), path);
  return encodeName(path, optionsOf(options));
}

export function readdirSync(folder, given) {
  const path = pathOf(folder);
  const options = optionsOf(given);
  const found = [];
  const prefixes = [""];
  for (const prefix of prefixes) {
    for (const entry of entriesOf(prefix ? join(path, prefix.slice(0, -1)) : path)) {
      if (options.recursive && entry.isDirectory()) prefixes.push(`${prefix}${entry.name}/`);
      found.push(options.withFileTypes ? entry : encodeName(prefix + entry.name, options));
    }
  }
  return found;
}

export function rmdirSync(folder, options) {
  const path = pathOf(folder);
  if (options?.recursive) rmSync(path, options);
  else systemCall("rmdir", () => files.rmdir(path), path);
}

export function rmSync(file, { force, recursive } = {}) {
  const path = pathOf(file);
  const stats = lstatSync(path, { throwIfNoEntry: !force });
  if (stats?.isDirectory()) {
    if (!recursive) throw refusal("ERR_FS_EISDIR", `Path is a directory: ${path}`, path);
    for (const { name } of entriesOf(path)) rmSync(`${path}/${name}`, { recursive });
    rmdirSync(path);
  } else if (stats) {
    unlinkSync(path);
  }
}

export function cpSync(source, target, options = {}) {
  const [from, to] = [pathOf(source), pathOf(target)];
  const { dereference, errorOnExist, filter, force = true, recursive, verbatimSymlinks } = options;
  const isWanted = filter ? filter(from, to) : true;
  if (isWanted instanceof Promise) throw unavailable("An asynchronous filter", "Return a boolean.");
  if (!isWanted) return;
  const stats = dereference ? statSync(from) : lstatSync(from);
  mkdirSync(dirname(to), { recursive: true });
  if (stats.isDirectory()) {
    if (!recursive) throw refusal("ERR_FS_EISDIR", `Path is a directory: ${from}`, from);
    if (`${join(realpathSync(dirname(to)), basename(to))}/`.startsWith(`${realpathSync(from)}/`)) {
      throw refusal("ERR_FS_CP_EINVAL", `Cannot copy ${from} into itself`, to);
    }
    mkdirSync(to, { recursive });
    for (const { name } of entriesOf(from)) cpSync(join(from, name), join(to, name), options);
  } else if (!force && existsSync(to)) {
    if (errorOnExist) throw refusal("ERR_FS_CP_EEXIST", `${to} already exists`, to);
  } else if (stats.isSymbolicLink()) {
    const link = readlinkSync(from);
    rmSync(to, { force: true });
    symlinkSync(verbatimSymlinks ? link : resolve(dirname(from), link), to);
  } else {
    copyFileSync(from, to);
  }
  if (options.preserveTimestamps && stats.isFile()) files.utimes(to, stats.atimeMs, stats.mtimeMs);
}

/** In order of name, as Node lists them. */
function entriesOf(path) {
  const list = () => {
    const fd = files.open(path, constants.O_DIRECTORY);
    try {
      const entries = [];
      for (let text = files.entry(fd, AFTER_THE_DOTS); text !== undefined; ) {
        const [position, mode, name] = text.split("/");
        entries.push(new Dirent(name, Number(mode), path));
        text = files.entry(fd, Number(position) + 1);
      }
      return entries;
    } finally {
      files.close(fd);
    }
  };
  return systemCall("scandir", list, path).sort((a, b) => (a.name < b.name ? -1 : 1));
}
