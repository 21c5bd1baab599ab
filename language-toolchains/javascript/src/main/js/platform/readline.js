// Lines of a stream that is not a terminal. Unlike Node's, this reader keeps the lines that arrive
// between two awaited questions, which is what a program that asks several expects.

import { setImmediate } from "../timers.js";
import { checkFunction, invalidType } from "./arguments.js";
import { EventEmitter, valuesOf } from "./events.js";
import { TextDecoder } from "./text-encoding.js";

class Interface extends EventEmitter {
  closed = false;
  terminal = false;
  #prompt;
  #decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  #lines = [];
  #nextLine = 0;
  #partialLine = "";
  #hasInputEnded = false;
  #isPaused = false;
  #answer;

  constructor(inputOrOptions, output) {
    super();
    const options = inputOrOptions?.input ? inputOrOptions : { input: inputOrOptions, output };
    if (typeof options.input?.on !== "function") {
      throw invalidType("input", "a readable stream such as process.stdin", options.input);
    }
    this.input = options.input;
    this.output = options.output;
    this.#prompt = options.prompt ?? "> ";
    this.input.on("data", (chunk) => this.#receive(chunk));
    this.input.on("end", () => this.#finishInput());
    this.input.on("error", (error) => this.emit("error", error));
    this.input.resume?.();
  }

  on(event, listener) {
    if (event === "line" || event === "close") this.#deliverLater();
    return super.on(event, listener);
  }

  question(query, options, callback = options) {
    checkFunction("callback", callback);
    if (this.closed) {
      throw Object.assign(new Error("readline was closed"), { code: "ERR_USE_AFTER_CLOSE" });
    }
    this.output?.write(query);
    this.#answer = callback;
    this.resume();
  }

  getPrompt() {
    return this.#prompt;
  }

  setPrompt(prompt) {
    this.#prompt = prompt;
  }

  prompt() {
    this.output?.write(this.#prompt);
  }

  write(text) {
    this.#receive(text);
  }

  pause() {
    this.#isPaused = true;
    return this;
  }

  resume() {
    this.#isPaused = false;
    this.#deliverLater();
    return this;
  }

  close() {
    if (this.closed) return;
    this.closed = true;
    this.emit("close");
  }

  [Symbol.asyncIterator]() {
    return this.closed ? (async function* none() {})() : valuesOf(this, "line", "close");
  }

  #receive(chunk) {
    const text = typeof chunk === "string" ? chunk : this.#decoder.decode(chunk, { stream: true });
    const pending = this.#partialLine + text;
    // A final \r may be the first half of \r\n.
    const lines = pending.split(pending.includes("\r") ? /\r\n|\n|\r(?!$)/ : "\n");
    this.#partialLine = lines.pop();
    this.#lines = this.#lines.slice(this.#nextLine).concat(lines);
    this.#nextLine = 0;
    this.#deliver();
  }

  #finishInput() {
    const last = this.#partialLine + this.#decoder.decode();
    if (last !== "") this.#lines.push(last.replace(/\r$/, ""));
    this.#hasInputEnded = true;
    this.#deliverLater();
  }

  #deliverLater() {
    setImmediate(() => this.#deliver());
  }

  #deliver() {
    while (!this.closed && !this.#isPaused && this.#nextLine < this.#lines.length) {
      const answer = this.#answer;
      if (answer) {
        this.#answer = undefined;
        answer(this.#lines[this.#nextLine++]);
        this.#deliverLater();
        return;
      }
      if (this.listenerCount("line") === 0 && this.listenerCount("close") === 0) return;
      this.emit("line", this.#lines[this.#nextLine++]);
    }
    if (this.#hasInputEnded && this.#nextLine === this.#lines.length) this.close();
  }
}

class PromisesInterface extends Interface {
  question(query) {
    return new Promise((resolve) => super.question(query, resolve));
  }
}

export const readlinePromisesModule = {
  Interface: PromisesInterface,
  createInterface: (input, output) => new PromisesInterface(input, output),
};

export const readlineModule = {
  Interface,
  createInterface: (input, output) => new Interface(input, output),
  promises: readlinePromisesModule,
  // No stream is a terminal, so these have nothing to do.
  ...Object.fromEntries(
    ["clearLine", "clearScreenDown", "cursorTo", "emitKeypressEvents", "moveCursor"].map((name) => [
      name,
      () => true,
    ]),
  ),
};
