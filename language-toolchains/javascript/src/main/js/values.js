// Values cross by copy, as JSON with the tags that the host's Value class lists.

const MAX_DEPTH = 500;
const MAX_PATH = 200;
const { stringify, parse } = JSON;
const { MAX_SAFE_INTEGER } = Number;
const { toString: tagOf } = Object.prototype;

/** Gives the JSON text of what is plain data throughout, from value-writer.c. A container has no such thing. */
const encodePlain = globalThis.hostFunctions?.encodePlain;

/** A container's Node may be older than these methods. */
const toBase64 = (bytes) => bytes.toBase64?.() ?? Buffer.from(bytes).toString("base64");

/** A decimal with more digits than a number holds. It computes as one, and keeps its digits. */
class Decimal extends Number {
  #digits;

  constructor(digits) {
    super(digits);
    this.#digits = digits;
  }

  toString() {
    return this.#digits;
  }
}

/** A value that cannot cross. Its path grows as the walk unwinds. */
class Obstacle {
  path = "";

  constructor(what, advice) {
    this.what = what;
    this.advice = advice;
  }
}

/** JSON text for a value. Throws a TypeError that names the path of whatever cannot cross. */
export function encode(value) {
  try {
    return encodePlain?.(value) ?? stringify(simplify(value, []));
  } catch (error) {
    if (!(error instanceof Obstacle)) throw error;
    const path = error.path.length > MAX_PATH ? `${error.path.slice(0, MAX_PATH)}...` : error.path;
    throw new TypeError(`The value has ${error.what} at $${path}. ${error.advice}`);
  }
}

/** The value of JSON text from the host. */
export function decode(text) {
  return text.includes('{"$') ? revive(parse(text)) : parse(text);
}

function simplify(value, ancestors) {
  switch (typeof value) {
    case "string":
    case "boolean":
      return value;
    case "number":
      return value <= MAX_SAFE_INTEGER && value >= -MAX_SAFE_INTEGER ? value : simplifyLarge(value);
    case "undefined":
      return null;
    case "bigint":
      return { $integer: String(value) };
    case "object":
      return value === null ? null : simplifyObject(value, ancestors);
    case "function":
      throw new Obstacle("a function", "Call it, or make it the default export to have it called.");
    default:
      throw new Obstacle("a symbol", "Return plain data.");
  }
}

/** JSON would pad an integer's shortest digits with zeros, which reads as another integer. */
function simplifyLarge(number) {
  if (!Number.isFinite(number)) return { $number: String(number) };
  return Math.abs(number) < 1e21 ? { $integer: String(BigInt(number)) } : number;
}

function simplifyObject(object, ancestors) {
  if (ancestors.includes(object)) throw new Obstacle("a cycle", "Return plain data.");
  if (ancestors.length === MAX_DEPTH) {
    throw new Obstacle(`more than ${MAX_DEPTH} levels`, "Return a flatter structure.");
  }
  ancestors.push(object);
  const simple = Array.isArray(object)
    ? simplifyElements(object, ancestors)
    : simplifyByKind(object, ancestors);
  ancestors.pop();
  return simple;
}

function simplifyByKind(object, ancestors) {
  if (Object.getPrototypeOf(object) === Object.prototype && !object.toJSON) {
    return simplifyMembers(object, ancestors);
  }
  if (object instanceof Uint8Array) return { $bytes: toBase64(object) };
  if (object instanceof Decimal) return { $decimal: object.toString() };
  if (typeof object.toJSON === "function") return simplify(object.toJSON(), ancestors);
  const kind = tagOf.call(object).slice("[object ".length, -1);
  if (kind === "ArrayBuffer") return { $bytes: toBase64(new Uint8Array(object)) };
  if (kind === "Set" || (ArrayBuffer.isView(object) && kind !== "DataView")) {
    return simplifyElements([...object], ancestors);
  }
  if (kind === "Map") return simplifyMembers(membersOfMap(object), ancestors);
  if (kind === "Error") {
    return simplifyMembers({ name: object.name, message: object.message, ...object }, ancestors);
  }
  if (/^(?:Number|String|Boolean|BigInt)$/.test(kind)) return simplify(object.valueOf(), ancestors);
  if (kind === "Object" || kind === "Module") return simplifyMembers(object, ancestors);
  const advice = kind === "Promise" ? "Await it first." : "Convert it to plain data.";
  throw new Obstacle(`${/^[AEIO]/.test(kind) ? "an" : "a"} ${kind}`, advice);
}

function simplifyElements(elements, ancestors) {
  const simple = [];
  let index = 0;
  try {
    for (; index < elements.length; index++) simple[index] = simplify(elements[index], ancestors);
  } catch (error) {
    throw within(`[${index}]`, error);
  }
  return simple;
}

function simplifyMembers(object, ancestors) {
  const keys = Object.keys(object);
  const simple = { __proto__: null };
  let index = 0;
  try {
    for (; index < keys.length; index++) {
      simple[keys[index]] = simplify(object[keys[index]], ancestors);
    }
  } catch (error) {
    throw within(`.${keys[index]}`, error);
  }
  return index === 1 && keys[0][0] === "$" ? { $object: simple } : simple;
}

function membersOfMap(map) {
  const members = { __proto__: null };
  for (const [key, value] of map) {
    if (Object(key) === key || typeof key === "symbol" || key in members) {
      throw new Obstacle("a Map whose keys are not distinct as strings", "Return its entries.");
    }
    members[key] = value;
  }
  return members;
}

function within(step, error) {
  if (error instanceof Obstacle) error.path = step + error.path;
  return error;
}

/** Turns the tags within parsed JSON into what they stand for. */
export function revive(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(revive);
  const keys = Object.keys(value);
  if (keys.length !== 1 || keys[0][0] !== "$") return reviveMembers(value, keys);
  const content = value[keys[0]];
  switch (keys[0]) {
    case "$bytes":
      return Uint8Array.fromBase64?.(content) ?? new Uint8Array(Buffer.from(content, "base64"));
    case "$integer":
      return BigInt(content);
    case "$decimal":
      return reviveDecimal(content);
    case "$number":
      return Number(content);
    default:
      return reviveMembers(content, Object.keys(content));
  }
}

function reviveMembers(object, keys) {
  for (const key of keys) object[key] = revive(object[key]);
  return object;
}

function reviveDecimal(digits) {
  const significant = (text) => text.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");
  const number = Number(digits);
  return significant(String(number)) === significant(digits) ? number : new Decimal(digits);
}
