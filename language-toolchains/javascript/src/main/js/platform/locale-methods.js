// The `toLocale…` methods, which load Intl when they are first called.

import { part } from "../lazy.js";
import { defineHidden } from "./properties.js";

function methodsFromIntl(owner, names) {
  const method = (name) =>
    function localeMethod(first, second, third) {
      return part("intl").methods[owner][name](this, first, second, third);
    };
  return Object.fromEntries(names.map((name) => [name, method(name)]));
}

// The interpreter's own does not pass the locale and the options on.
function listToLocaleString(locales, options) {
  return Array.from(this, (item) => item?.toLocaleString(locales, options) ?? "").join(",");
}

export function installLocaleMethods() {
  for (const { prototype } of [Number, BigInt])
    defineHidden(prototype, methodsFromIntl("number", ["toLocaleString"]));
  for (const prototype of [Array.prototype, Object.getPrototypeOf(Uint8Array.prototype)])
    defineHidden(prototype, { toLocaleString: listToLocaleString });
  defineHidden(
    Date.prototype,
    methodsFromIntl("date", ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"]),
  );
  defineHidden(
    String.prototype,
    methodsFromIntl("string", ["localeCompare", "toLocaleLowerCase", "toLocaleUpperCase"]),
  );
}
