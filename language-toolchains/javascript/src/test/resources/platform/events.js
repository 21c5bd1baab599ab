const EventEmitter = require("node:events");

const emitter = new EventEmitter();
emitter.once("ready", (value) => console.log("once", value));
const ready = EventEmitter.once(emitter, "ready");
emitter.emit("ready", 1);
emitter.emit("ready", 2);
console.log(await ready);

const ticks = EventEmitter.on(emitter, "tick", { close: ["done"] });
emitter.emit("tick", 1);
emitter.emit("tick", 2);
emitter.emit("done");
for await (const tick of ticks) console.log(tick);

const target = new EventTarget();
target.addEventListener("ping", (event) => console.log(event.type, event.detail), { once: true });
target.dispatchEvent(new CustomEvent("ping", { detail: 7 }));
target.dispatchEvent(new Event("ping"));

const controller = new AbortController();
const either = AbortSignal.any([controller.signal, AbortSignal.timeout(60000)]);
controller.signal.onabort = () => console.log("aborted");
controller.abort();
console.log(either.aborted, either.reason.name);

const deadline = AbortSignal.timeout(1);
await new Promise((resolve) => setTimeout(resolve, 20));
console.log(deadline.reason.name);
