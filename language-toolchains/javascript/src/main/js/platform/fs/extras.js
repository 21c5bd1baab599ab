// The rarer functions of `fs`, which are made of the common ones.

import { files } from "../../host.js";
import { descriptorOf, millisecondsOf, modeOf, pathOf } from "./arguments.js";
import { fsyncSync, readSync, writeSync } from "./descriptors.js";
import { systemCall } from "./errors.js";
import { readdirSync } from "./folders.js";
import { lstatSync, statSync, utimesSync } from "./names.js";

class Dir {
  #entries;

  constructor(path, options) {
    this.path = pathOf(path);
    this.#entries = readdirSync(path, { ...options, withFileTypes: true }).values();
  }

  readSync() {
    return this.#entries.next().value ?? null;
  }

  async read() {
    return this.readSync();
  }

  closeSync() {
    this.#entries = [].values();
  }

  async close() {
    this.closeSync();
  }

  async *[Symbol.asyncIterator]() {
    yield* this.#entries;
  }
}

const eachBuffer = (transfer) => (fd, buffers, position) =>
  buffers.reduce(
    (done, buffer) =>
      done +
      transfer(fd, buffer, { position: typeof position === "number" ? position + done : null }),
    0,
  );

// One user owns every file, so changing an owner only checks that the file is there.
export const onPaths = {
  chownSync: (path) => void statSync(path),
  lchownSync: (path) => void lstatSync(path),
  lutimesSync: (path, ...times) =>
    void (lstatSync(path).isSymbolicLink() || utimesSync(path, ...times)),
  opendirSync: (path, options) => new Dir(path, options),
};

export const onDescriptors = {
  fchmodSync: (fd, mode) => systemCall("fchmod", () => files.chmod(descriptorOf(fd), modeOf(mode))),
  fchownSync: (fd) => fsyncSync(fd),
  futimesSync: (fd, ...times) =>
    systemCall("futime", () => files.utimes(descriptorOf(fd), ...times.map(millisecondsOf))),
  readvSync: eachBuffer(readSync),
  writevSync: eachBuffer(writeSync),
};
