// The promise of a binding's reply. A program that forgets to await it, and uses it as data, gets
// that data once it has come.

import { awaitReply, awaitsReplies, promiseResult, promiseState } from "./host.js";

const PENDING = 0;
const FULFILLED = 1;
const REJECTED = 2;

/** Takes what settles a promise if a reply has come. */
export function replyPrototype(deliverReply) {
  function settledValueOf(promise) {
    while (promiseState(promise) === PENDING && awaitsReplies()) {
      if (!deliverReply()) awaitReply();
    }
    if (promiseState(promise) === FULFILLED) return promiseResult(promise);
    if (promiseState(promise) !== REJECTED) return undefined;
    promise.catch(() => {});
    throw promiseResult(promise);
  }

  const forwarder = new Proxy(Object.create(Promise.prototype), {
    get(target, key, promise) {
      if (key in target) return Reflect.get(target, key, promise);
      const value = settledValueOf(promise);
      const member = value?.[key];
      return typeof member === "function" ? member.bind(value) : member;
    },
  });

  function plainValue() {
    return settledValueOf(this);
  }

  function primitive(hint) {
    const value = settledValueOf(this);
    return Object(value) !== value ? value : hint === "number" ? Number(value) : String(value);
  }

  const own = (value) => ({ value, configurable: true, writable: true });
  return Object.create(forwarder, {
    // These are asked for at each `await`, and so are kept from the proxy.
    constructor: own(Promise),
    // biome-ignore lint/suspicious/noThenProperty: it is a promise's prototype.
    then: own(Promise.prototype.then),
    toJSON: own(plainValue),
    [Symbol.for("nodejs.util.inspect.custom")]: own(plainValue),
    [Symbol.toPrimitive]: own(primitive),
  });
}
