/** Defines properties the way the interpreter defines its own: replaceable and not enumerable. */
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

/** Gives each class its key as its name. The bundler renames some, and names show in output. */
export function restoreNames(classes) {
  for (const [name, Class] of Object.entries(classes)) {
    Object.defineProperty(Class, "name", { value: name });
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
