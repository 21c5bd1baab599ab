// `node:fs`. The files are in memory, so the asynchronous forms do the work at once and tell later.

import { setImmediate } from "../../timers.js";
import { absentFunctions } from "../absent.js";
import { checkFunction } from "../arguments.js";
import { constants } from "./constants.js";
import {
  appendFileSync,
  copyFileSync,
  readFileSync,
  truncateSync,
  writeFileSync,
} from "./contents.js";
import {
  closeSync,
  existsSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  openSync,
  readSync,
  writeSync,
} from "./descriptors.js";
import { FileHandle, readArguments } from "./file-handle.js";
import * as folders from "./folders.js";
import * as names from "./names.js";
import { Dirent, Stats } from "./stats.js";
import { ReadStream, WriteStream } from "./streams.js";

const ABSENT = [
  "chown",
  "fchmod",
  "fchown",
  "futimes",
  "glob",
  "lchown",
  "lutimes",
  "opendir",
  "readv",
  "statfs",
  "writev",
];
const INSTEAD = "Use readFile, writeFile, readdir (which can be recursive), stat and their kin.";

const ON_PATHS = {
  ...folders,
  ...names,
  ...absentFunctions(
    "fs",
    ABSENT.map((name) => `${name}Sync`),
    INSTEAD,
  ),
  appendFileSync,
  copyFileSync,
  readFileSync,
  truncateSync,
  writeFileSync,
};
const ON_DESCRIPTORS = {
  closeSync,
  fdatasyncSync: fsyncSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  openSync,
  readSync,
  writeSync,
};

/** Turns each `nameSync` into a `name`. */
const convert = (functions, form) =>
  Object.fromEntries(
    Object.entries(functions).map(([name, sync]) => [name.replace(/Sync$/, ""), form(sync)]),
  );

/** `results` returns what follows the error in the callback's arguments. */
function withCallback(results) {
  return (...args) => {
    const callback = args.pop();
    checkFunction("cb", callback);
    try {
      setImmediate(callback, null, ...results(...args));
    } catch (error) {
      // A wrong argument is thrown, as in Node.
      if (error instanceof TypeError || error instanceof RangeError) throw error;
      setImmediate(callback, error);
    }
  };
}

const callbacks = convert({ ...ON_PATHS, ...ON_DESCRIPTORS }, (sync) =>
  withCallback((...args) => [sync(...args)].filter((result) => result !== undefined)),
);

const promises = {
  ...convert(
    ON_PATHS,
    (sync) =>
      async (...args) =>
        sync(...args),
  ),
  ...absentFunctions("fs.promises", ["watch"], INSTEAD),
  constants,
  open: async (path, flags, mode) => new FileHandle(openSync(path, flags, mode)),
};

export const fsModule = {
  ...ON_PATHS,
  ...ON_DESCRIPTORS,
  ...callbacks,
  ...absentFunctions("fs", ["openAsBlob", "unwatchFile", "watch", "watchFile"], INSTEAD),
  Dirent,
  ReadStream,
  Stats,
  WriteStream,
  constants,
  existsSync,
  promises,
  close: (fd, callback = () => {}) => callbacks.close(fd, callback),
  createReadStream: (path, options) => new ReadStream(path, options),
  createWriteStream: (path, options) => new WriteStream(path, options),
  exists: (path, callback) => void setImmediate(callback, existsSync(path)),
  read: withCallback((fd, ...rest) => {
    const [buffer, ...range] = readArguments(...rest);
    return [readSync(fd, buffer, ...range), buffer];
  }),
  write: withCallback((fd, data, ...rest) => [writeSync(fd, data, ...rest), data]),
};

const PROMISIFIED = Symbol.for("nodejs.util.promisify.custom");
fsModule.exists[PROMISIFIED] = async (path) => existsSync(path);
fsModule.read[PROMISIFIED] = (fd, ...rest) => new FileHandle(fd).read(...rest);
fsModule.write[PROMISIFIED] = (fd, ...rest) => new FileHandle(fd).write(...rest);
