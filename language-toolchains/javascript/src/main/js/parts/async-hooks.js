// AsyncLocalStorage and AsyncResource.

import { carryContextWith } from "../async-context.js";

const NO_STORES = new Map();

/** Each storage's store. A change makes a new map, so a callback can hold on to one. */
let context = NO_STORES;

function runIn(given, callback, receiver, args) {
  const outer = context;
  context = given;
  try {
    return Reflect.apply(callback, receiver, args);
  } finally {
    context = outer;
  }
}

function bind(callback) {
  const kept = context;
  return function inContext(...args) {
    return runIn(kept, callback, this, args);
  };
}

class AsyncLocalStorage {
  static bind = bind;
  static snapshot = () => bind((callback, ...args) => callback(...args));

  constructor() {
    carryContextWith(bind);
  }

  getStore() {
    return context.get(this);
  }

  run(store, callback, ...args) {
    return runIn(new Map(context).set(this, store), callback, undefined, args);
  }

  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  enterWith(store) {
    context = new Map(context).set(this, store);
  }

  disable() {
    this.enterWith(undefined);
  }
}

class AsyncResource {
  static bind = bind;
  #context = context;

  runInAsyncScope(callback, receiver, ...args) {
    return runIn(this.#context, callback, receiver, args);
  }

  bind(callback) {
    return runIn(this.#context, bind, undefined, [callback]);
  }

  emitDestroy() {
    return this;
  }
}

export const modules = { async_hooks: { AsyncLocalStorage, AsyncResource } };
