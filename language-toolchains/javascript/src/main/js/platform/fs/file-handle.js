import { part } from "../../lazy.js";
import { Buffer } from "../buffer.js";
import { readlineModule } from "../readline.js";
import { readFileSync, writeFileSync } from "./contents.js";
import {
  closeSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  readSync,
  writeSync,
} from "./descriptors.js";
import { systemError } from "./errors.js";
import { onDescriptors } from "./extras.js";

const DEFAULT_READ_BYTES = 16384;

/** The buffer and the range of an asynchronous `read`, which may leave the buffer out. */
export function readArguments(first, ...range) {
  if (ArrayBuffer.isView(first)) return [first, ...range];
  return [first?.buffer ?? Buffer.alloc(DEFAULT_READ_BYTES), first];
}

/** What `open` of `fs/promises` gives. */
export class FileHandle {
  constructor(fd) {
    this.fd = fd;
  }

  async read(...args) {
    const [buffer, ...range] = readArguments(...args);
    return { bytesRead: readSync(this.#open("read"), buffer, ...range), buffer };
  }

  async write(buffer, ...rest) {
    return { bytesWritten: writeSync(this.#open("write"), buffer, ...rest), buffer };
  }

  async readv(buffers, position) {
    return { bytesRead: onDescriptors.readvSync(this.#open("read"), buffers, position), buffers };
  }

  async writev(buffers, position) {
    return {
      bytesWritten: onDescriptors.writevSync(this.#open("write"), buffers, position),
      buffers,
    };
  }

  async chmod(mode) {
    onDescriptors.fchmodSync(this.#open("fchmod"), mode);
  }

  async utimes(accessed, modified) {
    onDescriptors.futimesSync(this.#open("futime"), accessed, modified);
  }

  async readFile(options) {
    return readFileSync(this.#open("read"), options);
  }

  async writeFile(data, options) {
    writeFileSync(this.#open("write"), data, options);
  }

  appendFile(data, options) {
    return this.writeFile(data, options);
  }

  async stat(options) {
    return fstatSync(this.#open("fstat"), options);
  }

  async truncate(length) {
    ftruncateSync(this.#open("ftruncate"), length);
  }

  async sync() {
    fsyncSync(this.#open("fsync"));
  }

  datasync() {
    return this.sync();
  }

  createReadStream(options) {
    return this.#stream(part("fs-streams").ReadStream, options);
  }

  createWriteStream(options) {
    return this.#stream(part("fs-streams").WriteStream, options);
  }

  readLines(options) {
    return readlineModule.createInterface(this.createReadStream(options));
  }

  async close() {
    const { fd } = this;
    this.fd = -1;
    if (fd >= 0) closeSync(fd);
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }

  /** The handle does the closing, so that it never keeps a number that another file has taken. */
  #stream(Stream, options) {
    const stream = new Stream(undefined, {
      ...options,
      fd: this.#open("open"),
      ownsDescriptor: false,
    });
    return options?.autoClose === false ? stream : stream.once("close", () => this.close());
  }

  #open(syscall) {
    if (this.fd < 0) throw systemError("EBADF", syscall);
    return this.fd;
  }
}
