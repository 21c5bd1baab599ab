// Argument checks, with the error codes that programs written for Node test for.

export function invalidType(name, expected, value) {
  const received = value === null ? "null" : typeof value;
  const error = new TypeError(`The "${name}" argument must be ${expected}. Received ${received}`);
  return Object.assign(error, { code: "ERR_INVALID_ARG_TYPE" });
}

export function checkFunction(name, value) {
  if (typeof value !== "function") throw invalidType(name, "a function", value);
}

export function checkInteger(name, value, min, max) {
  if (!Number.isInteger(value)) throw invalidType(name, "an integer", value);
  if (value < min || value > max) {
    const error = new RangeError(`"${name}" must be from ${min} to ${max}. Received ${value}`);
    throw Object.assign(error, { code: "ERR_OUT_OF_RANGE" });
  }
}
