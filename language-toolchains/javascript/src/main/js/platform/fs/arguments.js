import { checkInteger, invalidType } from "../arguments.js";
import { Buffer } from "../buffer.js";
import { bytesOf } from "../bytes.js";
import { URL, urlModule } from "../url.js";
import { constants } from "./constants.js";

const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_TRUNC, O_WRONLY } = constants;
const FLAGS = { r: O_RDONLY, w: O_WRONLY | O_CREAT | O_TRUNC, a: O_WRONLY | O_CREAT | O_APPEND };

function invalidValue(name, value) {
  const error = new TypeError(
    `The argument '${name}' is invalid. Received ${JSON.stringify(value)}`,
  );
  return Object.assign(error, { code: "ERR_INVALID_ARG_VALUE" });
}

export function pathOf(path) {
  if (path instanceof URL) return urlModule.fileURLToPath(path);
  if (path instanceof Uint8Array) return pathOf(Buffer.from(path).toString());
  if (typeof path !== "string") throw invalidType("path", "a string, a Buffer or a URL", path);
  if (path.includes("\0")) throw invalidValue("path", path);
  return path.toWellFormed();
}

export function descriptorOf(fd) {
  checkInteger("fd", fd, 0, 2 ** 31 - 1);
  return fd;
}

/** A position in a file, or -1 for the current one. */
export function positionOf(position) {
  const number = typeof position === "bigint" ? Number(position) : (position ?? -1);
  checkInteger("position", number, -1, Number.MAX_SAFE_INTEGER);
  return number;
}

export function flagsOf(flags) {
  if (Number.isInteger(flags)) return flags;
  if (!/^(?:rs?|wx?|a[xs]?)\+?$/.test(flags)) throw invalidValue("flags", flags);
  const bits = FLAGS[flags[0]] | (flags.includes("x") ? O_EXCL : 0);
  return flags.endsWith("+") ? (bits & ~O_WRONLY) | O_RDWR : bits;
}

export function modeOf(mode) {
  const number = typeof mode === "string" ? parseInt(mode, 8) : mode;
  checkInteger("mode", number, 0, 2 ** 32 - 1);
  return number;
}

/** The options of a function, which may be given as an encoding alone. */
export function optionsOf(given) {
  const options = typeof given === "string" ? { encoding: given } : (given ?? {});
  const { encoding, signal } = options;
  if (encoding && encoding !== "buffer" && !Buffer.isEncoding(encoding))
    throw invalidValue("encoding", encoding);

  signal?.throwIfAborted();
  return options;
}

export function dataOf(data, encoding) {
  if (typeof data === "string") return Buffer.from(data.toWellFormed(), encoding ?? "utf8");
  if (ArrayBuffer.isView(data)) return bytesOf("data", data);
  throw invalidType("data", "a string, a Buffer, a typed array or a DataView", data);
}

/** A file's name in the encoding that was asked for. */
export function encodeName(name, { encoding }) {
  if (!encoding) return name;
  return encoding === "buffer" ? Buffer.from(name) : Buffer.from(name).toString(encoding);
}

export const millisecondsOf = (time) =>
  time instanceof Date ? time.getTime() : Number(time) * 1000;
