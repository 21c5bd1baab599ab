// Work that the host does at once: see Services.java.

import { ask } from "./host.js";
import { decode, encode } from "./values.js";

function answerOf(request, isForIntl) {
  const { value, error } = decode(ask(encode(request), isForIntl));
  if (error !== undefined) throw new RangeError(error);
  return value;
}

export const askHost = (...request) => answerOf(request, false);
export const askIcu = (...request) => answerOf(request, true);
