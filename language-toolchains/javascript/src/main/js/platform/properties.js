/** Defines properties the way the engine defines its own: replaceable and not enumerable. */
export function defineHidden(target, properties) {
  for (const key of Reflect.ownKeys(properties)) {
    const value = properties[key];
    Object.defineProperty(target, key, {
      value,
      configurable: true,
      writable: true,
      enumerable: false,
    });
  }
}

/** Defines a property that is computed on first use, so that its value stays out of the snapshot. */
export function defineLazy(target, key, compute) {
  const settle = (value) => {
    Object.defineProperty(target, key, { value, writable: true });
    return value;
  };
  Object.defineProperty(target, key, {
    get: () => settle(compute()),
    set: settle,
    configurable: true,
    enumerable: true,
  });
}
