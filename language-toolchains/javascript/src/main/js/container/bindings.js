// The job's bindings, as globals whose functions return promises. Their calls cross two pipes.

import { openSync } from "node:fs";
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { decode, encode } from "../values.js";

const DISCONNECTED = { error: { name: "HostError", message: "The job's host has gone." } };

// An interpreter's later cells call the functions that earlier ones have kept.
let channel;

/** Takes names such as `orders.find`. Returns what disconnects them. */
export function connectBindings(folder, functionNames) {
  if (functionNames.length === 0) return () => {};
  channel = openChannel(folder);
  const globals = { __proto__: null };
  for (const name of functionNames) {
    const [owner, member] = name.split(".");
    const call = (...args) => callHost(name, args);
    globals[owner] = member ? { ...globals[owner], [member]: call } : call;
  }
  Object.assign(globalThis, globals);
  return channel.close;
}

async function callHost(name, args) {
  // Made before the wait, it has the caller's line.
  const { stack } = new Error();
  const { value, error } = await channel.ask(encode({ name, args }));
  if (!error) return value;
  const thrown = new (error.name === "TypeError" ? TypeError : Error)(error.message);
  const heading = `${error.name}: ${error.message}`;
  throw Object.assign(thrown, { name: error.name, stack: stack.replace(/^Error/, () => heading) });
}

function openChannel(folder) {
  const calls = new Socket({ fd: openSync(`${folder}/calls`, "w"), readable: false });
  const replies = new Socket({ fd: openSync(`${folder}/replies`, "r"), writable: false });
  const waiting = new Map();
  let count = 0;

  function settle(number, reply) {
    waiting.get(number)?.("value" in reply || "error" in reply ? reply : DISCONNECTED);
    waiting.delete(number);
    // A job ends when it has nothing left to wait for.
    if (waiting.size === 0) replies.unref();
  }

  function close() {
    calls.destroy();
    replies.destroy();
    for (const number of [...waiting.keys()]) settle(number, DISCONNECTED);
  }

  function ask(request) {
    if (calls.destroyed) return DISCONNECTED;
    replies.ref();
    calls.write(`${request}\n`);
    return new Promise((resolve) => waiting.set(count++, resolve));
  }

  calls.on("error", close);
  createInterface({ input: replies.unref().on("close", close) }).on("line", (line) => {
    const space = line.indexOf(" ");
    settle(Number(line.slice(0, space)), decode(line.slice(space + 1)));
  });
  return { ask, close };
}
