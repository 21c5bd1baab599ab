// `node:fs`. The files are in memory, so the asynchronous forms do the work at once and tell later.

import { defineFromPart, forwarded, part } from "../../lazy.js";
import { setImmediate } from "../../timers.js";

import { checkFunction } from "../arguments.js";
import { Buffer } from "../buffer.js";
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
import * as extras from "./extras.js";
import { FileHandle, readArguments } from "./file-handle.js";
import * as folders from "./folders.js";
import * as names from "./names.js";
import { Dirent, Stats } from "./stats.js";

const ON_PATHS = {
  ...folders,
  ...names,
  ...extras.onPaths,
  ...forwarded("tools", "globSync"),
  appendFileSync,
  copyFileSync,
  readFileSync,
  truncateSync,
  writeFileSync,
};
const ON_DESCRIPTORS = {
  ...extras.onDescriptors,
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
  watch: (...args) => part("fs-watch").changesOf(...args),
  constants,
  async *glob(...args) {
    yield* ON_PATHS.globSync(...args);
  },
  async writeFile(file, data, options) {
    const isIterable = typeof data === "object" && data !== null && !ArrayBuffer.isView(data);
    const chunks =
      isIterable &&
      (data[Symbol.asyncIterator] ?? data[Symbol.iterator]) &&
      (await Array.fromAsync(data, (chunk) => Buffer.from(chunk)));
    writeFileSync(file.fd ?? file, chunks ? Buffer.concat(chunks) : data, options);
  },
  open: async (path, flags, mode) => new FileHandle(openSync(path, flags, mode)),
};

export const fsModule = {
  ...ON_PATHS,
  ...ON_DESCRIPTORS,
  ...callbacks,
  ...forwarded("fs-watch", "unwatchFile watch watchFile"),
  ...forwarded("fs-streams", "createReadStream createWriteStream"),
  Dirent,
  Stats,
  constants,
  existsSync,
  promises,
  close: (fd, callback = () => {}) => callbacks.close(fd, callback),
  openAsBlob: async (path, options) => new (part("blob").Blob)([readFileSync(path)], options),
  exists: (path, callback) => void setImmediate(callback, existsSync(path)),
  read: withCallback((fd, ...rest) => {
    const [buffer, ...range] = readArguments(...rest);
    return [readSync(fd, buffer, ...range), buffer];
  }),
  write: withCallback((fd, data, ...rest) => [writeSync(fd, data, ...rest), data]),
};

defineFromPart(fsModule, "fs-streams", "ReadStream WriteStream");
fsModule.realpath.native = fsModule.realpath;
fsModule.realpathSync.native = fsModule.realpathSync;

const PROMISIFIED = Symbol.for("nodejs.util.promisify.custom");
fsModule.exists[PROMISIFIED] = async (path) => existsSync(path);
fsModule.read[PROMISIFIED] = (fd, ...rest) => new FileHandle(fd).read(...rest);
fsModule.write[PROMISIFIED] = (fd, ...rest) => new FileHandle(fd).write(...rest);
