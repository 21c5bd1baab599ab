import { constants } from "./constants.js";

const BLOCK_BYTES = 512;

class FileKind {
  #kind;

  constructor(mode) {
    this.#kind = mode & constants.S_IFMT;
  }

  isFile() {
    return this.#kind === constants.S_IFREG;
  }

  isDirectory() {
    return this.#kind === constants.S_IFDIR;
  }

  isSymbolicLink() {
    return this.#kind === constants.S_IFLNK;
  }

  isCharacterDevice() {
    return this.#kind === constants.S_IFCHR;
  }

  isFIFO() {
    return this.#kind === constants.S_IFIFO;
  }

  isBlockDevice() {
    return false;
  }

  isSocket() {
    return false;
  }
}

export class Dirent extends FileKind {
  constructor(name, mode, parentPath) {
    super(mode);
    this.name = name;
    this.parentPath = parentPath;
  }
}

/** The files keep no time of change or of birth, so both are the time of the last write. */
export class Stats extends FileKind {
  constructor([mode, ino, nlink, size, atimeMs, mtimeMs]) {
    super(mode);
    const blocks = Math.ceil(size / BLOCK_BYTES);
    Object.assign(this, {
      dev: 1,
      mode,
      nlink,
      uid: 1000,
      gid: 1000,
      rdev: 0,
      blksize: 4096,
      ino,
      size,
      blocks,
    });
    Object.assign(this, { atimeMs, mtimeMs, ctimeMs: mtimeMs, birthtimeMs: mtimeMs });
  }

  get atime() {
    return new Date(Math.round(Number(this.atimeMs)));
  }

  get mtime() {
    return new Date(Math.round(Number(this.mtimeMs)));
  }

  get ctime() {
    return this.mtime;
  }

  get birthtime() {
    return this.mtime;
  }
}

/** Takes what the host's `stat` returns. */
export function statsOf(bytes, options) {
  const stats = new Stats(new Float64Array(bytes.buffer));
  if (!options?.bigint) return stats;
  for (const [name, number] of Object.entries(stats)) {
    stats[name] = BigInt(Math.floor(number));
    if (name.endsWith("Ms")) stats[name.replace("Ms", "Ns")] = BigInt(Math.floor(number * 1e6));
  }
  return stats;
}

/** Tells the kind alone, at less cost. */
export const kindOf = (bytes) => new FileKind(new Float64Array(bytes.buffer)[0]);
