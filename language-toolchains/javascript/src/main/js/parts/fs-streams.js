// `fs.createReadStream` and `fs.createWriteStream`.

import fs from "node:fs";
import { Readable, Writable } from "node:stream";

const DEFAULT_CHUNK_BYTES = 64 * 1024;

const settingsOf = (options) =>
  typeof options === "string" ? { encoding: options } : { ...options };

/** Passes what `work` throws to a callback. */
function attempt(done, work) {
  try {
    work();
  } catch (error) {
    return done(error);
  }
  done();
}

/** What the two kinds share: a descriptor, which is opened and closed with the stream. */
function onFile(Base, defaultFlags) {
  return class extends Base {
    #settings;

    constructor(path, settings, streamOptions) {
      super({ ...streamOptions, autoDestroy: settings.autoClose ?? true });
      this.#settings = settings;
      this.path = path;
      this.fd = settings.fd?.fd ?? settings.fd ?? null;
      this.start = settings.start;
    }

    get pending() {
      return this.fd === null;
    }

    close(callback) {
      if (callback) this.once("close", callback);
      if (this.writable) this.end();
      else this.destroy();
    }

    _construct(done) {
      if (this.fd !== null) return done();
      const { flags = defaultFlags, mode } = this.#settings;
      fs.open(this.path, flags, mode, (error, fd) => {
        this.fd = fd ?? null;
        done(error);
        if (error) return;
        this.emit("open", fd);
        this.emit("ready");
      });
    }

    _destroy(error, done) {
      const { fd } = this;
      this.fd = null;
      if (fd === null || this.#settings.ownsDescriptor === false) return done(error);
      attempt(
        (failure) => done(error ?? failure),
        () => fs.closeSync(fd),
      );
    }
  };
}

export class ReadStream extends onFile(Readable, "r") {
  bytesRead = 0;

  constructor(path, options) {
    const settings = settingsOf(options);
    super(path, settings, { highWaterMark: DEFAULT_CHUNK_BYTES, ...settings });
    this.end = settings.end ?? Infinity;
  }

  _read(size) {
    const position = (this.start ?? 0) + this.bytesRead;
    const buffer = Buffer.alloc(Math.max(0, Math.min(size, this.end + 1 - position)));
    fs.read(
      this.fd,
      buffer,
      0,
      buffer.length,
      this.start === undefined ? null : position,
      (error, count) => {
        if (error) return this.destroy(error);
        this.bytesRead += count;
        this.push(count === 0 ? null : buffer.subarray(0, count));
      },
    );
  }
}

export class WriteStream extends onFile(Writable, "w") {
  bytesWritten = 0;

  constructor(path, options) {
    const settings = settingsOf(options);
    super(path, settings, { ...settings, defaultEncoding: settings.encoding ?? "utf8" });
  }

  _write(chunk, _encoding, done) {
    const position = this.start === undefined ? null : this.start + this.bytesWritten;
    attempt(done, () => {
      this.bytesWritten += fs.writeSync(this.fd, chunk, { position });
    });
  }
}

export const createReadStream = (path, options) => new ReadStream(path, options);
export const createWriteStream = (path, options) => new WriteStream(path, options);
