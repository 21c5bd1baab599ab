// The `abort-controller` library predates reasons, `timeout` and `any`.

import { defineEventAttribute } from "event-target-shim";
import { setTimeout } from "../timers.js";
import { Event, EventTarget } from "./event-target.js";

/** The reason of every signal that has been aborted. */
const reasons = new WeakMap();

function abort(signal, reason = new DOMException("This operation was aborted", "AbortError")) {
  if (signal.aborted) return;
  reasons.set(signal, reason);
  signal.dispatchEvent(new Event("abort"));
}

export class AbortSignal extends EventTarget {
  static abort(reason) {
    const signal = new AbortSignal();
    abort(signal, reason);
    return signal;
  }

  static timeout(milliseconds) {
    const signal = new AbortSignal();
    const reason = new DOMException("The operation was aborted due to timeout", "TimeoutError");
    // A deadline that nothing waits for must not keep the call running.
    setTimeout(() => abort(signal, reason), milliseconds).unref();
    return signal;
  }

  static any(sources) {
    const signal = new AbortSignal();
    for (const source of sources) {
      if (source.aborted) abort(signal, source.reason);
      else source.addEventListener("abort", () => abort(signal, source.reason));
    }
    return signal;
  }

  get aborted() {
    return reasons.has(this);
  }

  get reason() {
    return reasons.get(this);
  }

  throwIfAborted() {
    if (this.aborted) throw this.reason;
  }
}
defineEventAttribute(AbortSignal.prototype, "abort");

export class AbortController {
  #signal = new AbortSignal();

  get signal() {
    return this.#signal;
  }

  abort(reason) {
    abort(this.#signal, reason);
  }
}
