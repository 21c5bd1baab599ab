// The clients of `node:http` and `node:https`, over the `fetch` binding.

import { EventEmitter } from "node:events";
import { Readable, Writable } from "node:stream";
import { urlToHttpOptions } from "node:url";
import { METHODS, maxHeaderSize, STATUS_CODES } from "unenv/node/http";
import { callHost } from "../bindings.js";
import { absentFunctions } from "../platform/absent.js";

/** The host frames the request itself, and refuses these. */
const FRAMING = ["host", "transfer-encoding"];
const COOKIE_SEPARATOR = /, (?=[^;,=\s]+=)/;

/** The host keeps the connections, so an agent only holds its options. */
class Agent extends EventEmitter {
  constructor(options = {}) {
    super();
    this.options = options;
  }

  destroy() {}
}

/** Clients tune and watch their sockets. This one only keeps the time. */
class Socket extends EventEmitter {
  #timer;

  setTimeout(milliseconds, callback) {
    clearTimeout(this.#timer);
    if (callback) this.once("timeout", callback);
    if (milliseconds > 0)
      this.#timer = setTimeout(() => this.emit("timeout"), milliseconds).unref();
    return this;
  }

  setKeepAlive() {
    return this;
  }

  setNoDelay() {
    return this;
  }

  destroy() {
    this.setTimeout(0).emit("close");
  }
}

class IncomingMessage extends Readable {
  complete = true;
  httpVersion = "1.1";
  trailers = {};

  constructor({ status, statusText, headers, body }, request) {
    super({ read() {} });
    Object.assign(this, {
      req: request,
      socket: request.socket,
      statusCode: status,
      statusMessage: statusText || STATUS_CODES[status],
    });
    this.headers = { ...headers };
    if ("set-cookie" in headers)
      this.headers["set-cookie"] = headers["set-cookie"].split(COOKIE_SEPARATOR);
    this.rawHeaders = Object.entries(this.headers).flatMap(([name, values]) =>
      [values].flat().flatMap((value) => [name, value]),
    );
    this.push(Buffer.from(body ?? []));
    this.push(null);
  }

  setTimeout() {
    return this;
  }
}

class ClientRequest extends Writable {
  socket = new Socket();
  #origin;
  #headers = new Map();
  #chunks = [];
  #abortion = new AbortController();

  constructor(options, onResponse) {
    super({ autoDestroy: false, signal: options.signal });
    const { protocol, hostname, host, port, path, method, headers, auth, timeout } = options;
    const name = hostname ?? host?.replace(/(?<!:[^:]*):\d+$/, "") ?? "localhost";
    Object.assign(this, {
      host: name,
      method: (method ?? "GET").toUpperCase(),
      path: path || "/",
      protocol,
    });
    this.#origin = `${protocol}//${/^[^[].*:/.test(name) ? `[${name}]` : name}${port ? `:${port}` : ""}`;
    for (const entry of Object.entries(headers ?? {})) this.setHeader(...entry);
    if (auth && !this.hasHeader("authorization"))
      this.setHeader("authorization", `Basic ${Buffer.from(auth).toString("base64")}`);
    if (onResponse) this.once("response", onResponse);
    this.socket.on("timeout", () => this.emit("timeout")).once("close", () => this.destroy());
    if (timeout) this.setTimeout(timeout);
    process.nextTick(() => this.emit("socket", this.socket));
  }

  setHeader(name, value) {
    this.#headers.set(name.toLowerCase(), value);
    return this;
  }

  getHeader(name) {
    return this.#headers.get(name.toLowerCase());
  }

  getHeaders() {
    return Object.fromEntries(this.#headers);
  }

  hasHeader(name) {
    return this.#headers.has(name.toLowerCase());
  }

  removeHeader(name) {
    this.#headers.delete(name.toLowerCase());
  }

  setTimeout(milliseconds, callback) {
    if (callback) this.once("timeout", callback);
    this.socket.setTimeout(milliseconds);
    return this;
  }

  abort() {
    this.destroy();
  }

  flushHeaders() {}
  setNoDelay() {}
  setSocketKeepAlive() {}

  _write(chunk, _encoding, done) {
    this.#chunks.push(chunk);
    done();
  }

  _final(done) {
    const headers = [...this.#headers]
      .filter(([name]) => !FRAMING.includes(name))
      .map(([name, value]) => [name, [value].flat().join(", ")]);
    const body = this.#chunks.length > 0 ? Buffer.concat(this.#chunks) : null;
    const sent = {
      url: this.#origin + this.path,
      method: this.method,
      headers: Object.fromEntries(headers),
      body,
      redirect: "manual",
    };
    callHost("fetch", [sent], this.#abortion.signal).then(
      // An error in a listener is then uncaught, as in Node.
      (reply) => process.nextTick(() => this.#respond(reply)),
      (error) => this.destroy(error),
    );
    done();
  }

  _destroy(error, done) {
    this.socket.setTimeout(0);
    this.#abortion.abort();
    done(
      error ??
        (this.res ? null : Object.assign(new Error("socket hang up"), { code: "ECONNRESET" })),
    );
  }

  #respond(reply) {
    if (this.destroyed) return;
    this.socket.setTimeout(0);
    this.res = new IncomingMessage(reply, this).once("close", () => this.destroy());
    if (!this.emit("response", this.res)) this.res.resume();
  }
}

function moduleFor(protocol) {
  function request(...args) {
    const onResponse = typeof args.at(-1) === "function" ? args.pop() : undefined;
    const given = args.map((part) =>
      typeof part === "string" || part instanceof URL ? urlToHttpOptions(new URL(part)) : part,
    );
    const options = Object.assign({}, ...given);
    return new ClientRequest({ ...options, protocol: options.protocol ?? protocol }, onResponse);
  }
  return {
    Agent,
    ClientRequest,
    IncomingMessage,
    METHODS,
    STATUS_CODES,
    get: (...args) => request(...args).end(),
    globalAgent: new Agent(),
    maxHeaderSize,
    request,
    validateHeaderName: (name) => void new globalThis.Headers([[name, ""]]),
    validateHeaderValue: (name, value) => void new globalThis.Headers([[name, value]]),
    ...absentFunctions(
      protocol.slice(0, -1),
      ["Server", "ServerResponse", "createServer"],
      "An isolate has no sockets to listen on; a server needs a container.",
    ),
  };
}

export const modules = { http: moduleFor("http:"), https: moduleFor("https:") };
