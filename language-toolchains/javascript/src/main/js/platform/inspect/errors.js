const FRAME = "    at ";

/** An error's label and keys: its heading and stack, then whatever those do not already show. */
export function describeError(error, shape, printer) {
  const text = textOf(error, shape.name);
  const isShown = (key) =>
    key === "stack" || ((key === "name" || key === "message") && text.includes(String(error[key])));
  const keys = shape.keys.filter((key) => !isShown(key));
  for (const key of ["cause", "errors"]) {
    if (Object.hasOwn(error, key) && !keys.includes(key)) keys.push(key);
  }
  return { keys, label: printer.indent(text.includes(`\n${FRAME}`) ? text : `[${text}]`) };
}

function textOf(error, className) {
  const stack = typeof error.stack === "string" ? error.stack.trimEnd() : "";
  const name = nameOf(error, className);
  const message = error.message ? `: ${String(error.message)}` : "";
  // The stack has the name that the error was made with, which its class may since have changed.
  const madeWith = /^\w*Error\b/.exec(stack)?.[0];
  if (madeWith && stack.startsWith(message, madeWith.length))
    return name + stack.slice(madeWith.length);
  return stack === "" ? name + message : stack;
}

/** A subclass that sets no name of its own is still shown by its class. */
function nameOf(error, className) {
  const name = String(error.name ?? "Error");
  if (!name.endsWith("Error") || name.includes(className)) return name;
  return className.includes(name) ? className : `${className} [${name}]`;
}
