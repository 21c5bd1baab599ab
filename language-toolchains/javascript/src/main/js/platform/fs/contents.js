// The functions of `fs` that work on all of a file's bytes.

import { adoptAsBuffer } from "../buffer.js";
import { concatBytes } from "../bytes.js";
import { dataOf, optionsOf, pathOf } from "./arguments.js";
import { constants } from "./constants.js";
import {
  closeSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
  writeSync,
} from "./descriptors.js";
import { systemError } from "./errors.js";

const PIECE_BYTES = 64 * 1024;

/** Runs `action` with a descriptor, which is closed afterwards unless the caller gave it. */
export function withFile(file, flags, mode, action) {
  if (typeof file === "number") return action(file);
  const fd = openSync(file, flags, mode);
  try {
    return action(fd);
  } finally {
    closeSync(fd);
  }
}

export function readFileSync(file, options) {
  const { encoding, flag } = optionsOf(options);
  const buffer = adoptAsBuffer(withFile(file, flag, undefined, readToEnd));
  return encoding && encoding !== "buffer" ? buffer.toString(encoding) : buffer;
}

export function writeFileSync(file, data, options) {
  const { encoding, flag, mode } = optionsOf(options);
  const bytes = dataOf(data, encoding);
  withFile(file, flag ?? "w", mode, (fd) => writeSync(fd, bytes));
}

export function appendFileSync(file, data, options) {
  writeFileSync(file, data, { flag: "a", ...optionsOf(options) });
}

export function copyFileSync(from, to, mode = 0) {
  try {
    writeFileSync(to, readFileSync(from), { flag: mode & constants.COPYFILE_EXCL ? "wx" : "w" });
  } catch (error) {
    throw error.syscall ? systemError(error.code, "copyfile", pathOf(from), pathOf(to)) : error;
  }
}

export function truncateSync(path, length) {
  withFile(path, "r+", undefined, (fd) => ftruncateSync(fd, length));
}

function readToEnd(fd) {
  const stats = fstatSync(fd);
  if (stats.isFile()) return readPiece(fd, stats.size);
  const pieces = [];
  do pieces.push(readPiece(fd, PIECE_BYTES));
  while (pieces.at(-1).length > 0);
  return concatBytes(pieces);
}

function readPiece(fd, maxLength) {
  const bytes = new Uint8Array(maxLength);
  const count = readSync(fd, bytes);
  return count === maxLength ? bytes : bytes.slice(0, count);
}
