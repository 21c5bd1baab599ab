// The modules of Node that are about sockets, threads and the engine. They all load, since programs
// and packages import them in passing. What an isolate cannot do throws when it is used.

import { EventEmitter } from "node:events";
import diagnostics from "unenv/node/diagnostics_channel";
import { heapBytes, memoryCap } from "../host.js";
import { absentFunctions } from "../platform/absent.js";

const NO_SOCKETS =
  "An isolate has no sockets. Use fetch or node:http, if the job was granted HTTP.";
const ONE_THREAD = "An isolate has one thread. Use async functions.";
const NO_ENGINE = "The engine here is not V8.";
const IPV4 = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?!$)|$)){4}$/;

const absent = (owner, names, reason) => absentFunctions(owner, names.split(" "), reason);

const isIPv4 = (text) => IPV4.test(text);
const isIPv6 = (text) => /^[\da-f:.]+$/i.test(text) && URL.canParse(`http://[${text}]`);

export class MessagePort extends EventEmitter {
  #other;

  static pair() {
    const [port1, port2] = [new MessagePort(), new MessagePort()];
    port1.#other = port2;
    port2.#other = port1;
    return { port1, port2 };
  }

  postMessage(value) {
    const [data, port] = [structuredClone(value), this.#other];
    if (!port) return;
    setImmediate(() => {
      port.onmessage?.({ data });
      port.emit("message", data);
    });
  }

  addEventListener(type, listener) {
    this.on(type, (data) => listener({ type, data }));
  }

  close() {
    for (const port of [this.#other, this].filter(Boolean)) {
      port.#other = undefined;
      setImmediate(() => port.emit("close"));
    }
  }

  start() {}
  ref() {}
  unref() {}
}

export class MessageChannel {
  constructor() {
    Object.assign(this, MessagePort.pair());
  }
}

const dns = absent(
  "dns",
  "Resolver lookup resolve resolve4 resolve6 resolveMx resolveTxt reverse",
  NO_SOCKETS,
);

export const modules = {
  cluster: {
    isMaster: true,
    isPrimary: true,
    isWorker: false,
    ...absent("cluster", "fork", ONE_THREAD),
  },
  dgram: absent("dgram", "Socket createSocket", NO_SOCKETS),
  diagnostics_channel: diagnostics,
  dns: { ...dns, promises: dns },
  "dns/promises": dns,
  http2: {
    constants: {},
    ...absent("http2", "connect createSecureServer createServer", NO_SOCKETS),
  },
  inspector: { url: () => undefined, ...absent("inspector", "Session open", NO_ENGINE) },
  net: {
    isIP: (text) => (isIPv4(text) ? 4 : isIPv6(text) ? 6 : 0),
    isIPv4,
    isIPv6,
    ...absent("net", "Server Socket connect createConnection createServer", NO_SOCKETS),
  },
  repl: absent("repl", "start", "There is no terminal."),
  tls: {
    rootCertificates: [],
    ...absent("tls", "Server TLSSocket connect createSecureContext createServer", NO_SOCKETS),
  },
  tty: { isatty: () => false, ...absent("tty", "ReadStream WriteStream", "There is no terminal.") },
  v8: {
    getHeapStatistics: () => ({
      heap_size_limit: memoryCap(),
      total_heap_size: heapBytes(),
      used_heap_size: heapBytes(),
    }),
    ...absent("v8", "deserialize getHeapSnapshot serialize setFlagsFromString", NO_ENGINE),
  },
  worker_threads: {
    MessageChannel,
    MessagePort,
    isMainThread: true,
    parentPort: null,
    threadId: 0,
    workerData: null,
    ...absent("worker_threads", "BroadcastChannel Worker", ONE_THREAD),
  },
};
