import { Event, EventTarget, setErrorHandler, setWarningHandler } from "event-target-shim";
import { nextTick } from "./next-tick.js";

// As in Node, a listener's error is uncaught, but only once the other listeners have run.
setErrorHandler((error) =>
  nextTick(() => {
    throw error;
  }),
);
// The library warns of things that the standard allows, such as adding a listener twice.
setWarningHandler(() => undefined);

export class CustomEvent extends Event {
  #detail;

  constructor(type, options = undefined) {
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail() {
    return this.#detail;
  }
}

export { Event, EventTarget };
