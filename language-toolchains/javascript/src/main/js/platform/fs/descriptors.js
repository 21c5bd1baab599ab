// The functions of `fs` that work on a descriptor.

import { files } from "../../host.js";
import { checkInteger } from "../arguments.js";
import { bytesOf } from "../bytes.js";
import {
  dataOf,
  descriptorOf,
  flagsOf,
  modeOf,
  optionsOf,
  pathOf,
  positionOf,
} from "./arguments.js";
import { constants } from "./constants.js";
import { systemCall } from "./errors.js";
import { statsOf } from "./stats.js";

const STANDARD_STREAMS = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];
export const UMASK = 0o22;

export function openSync(file, flags, mode) {
  const path = pathOf(file);
  const bits = flagsOf(flags ?? "r");
  if (STANDARD_STREAMS.includes(path)) return STANDARD_STREAMS.indexOf(path);
  const permissions = mode === undefined || mode === null ? undefined : modeOf(mode) & ~UMASK;
  const setsPermissions =
    permissions !== undefined && bits & constants.O_CREAT && !existsSync(path);
  const fd = systemCall("open", () => files.open(path, bits), path);
  if (setsPermissions) files.chmod(fd, permissions);
  return fd;
}

/** The standard streams stay open, since opening one by name gives the same descriptor. */
export function closeSync(fd) {
  if (descriptorOf(fd) >= STANDARD_STREAMS.length) systemCall("close", () => files.close(fd));
}

export function existsSync(path) {
  try {
    return STANDARD_STREAMS.includes(path) || Boolean(files.stat(pathOf(path), true));
  } catch {
    return false;
  }
}

export function readSync(fd, buffer, ...range) {
  const { bytes, position } = rangeOf(buffer, ...range);
  return systemCall("read", () => files.read(descriptorOf(fd), bytes, position));
}

export function writeSync(fd, data, ...rest) {
  const { bytes, position } =
    typeof data === "string"
      ? { bytes: dataOf(data, rest[1]), position: positionOf(rest[0]) }
      : rangeOf(data, ...rest);
  systemCall("write", () => files.write(descriptorOf(fd), bytes, position));
  return bytes.length;
}

export function fstatSync(fd, options) {
  optionsOf(options);
  return statsOf(
    systemCall("fstat", () => files.stat(descriptorOf(fd))),
    options,
  );
}

export function ftruncateSync(fd, length = 0) {
  checkInteger("len", length, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  systemCall("ftruncate", () => files.resize(descriptorOf(fd), Math.max(0, length)));
}

/** The files are in memory, so there is only the descriptor to check. */
export function fsyncSync(fd) {
  systemCall("fsync", () => files.stat(descriptorOf(fd)));
}

function rangeOf(buffer, offset, length, position) {
  if (typeof offset === "object" && offset !== null)
    return rangeOf(buffer, offset.offset, offset.length, offset.position);
  const bytes = bytesOf("buffer", buffer);
  const start = offset ?? 0;
  checkInteger("offset", start, 0, bytes.length);
  const count = length ?? bytes.length - start;
  checkInteger("length", count, 0, bytes.length - start);
  return { bytes: bytes.subarray(start, start + count), position: positionOf(position) };
}
