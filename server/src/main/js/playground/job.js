// The form, as the body of a request.

import { readFiles } from "./files.js";
import { part } from "./page.js";
import { count, size, time } from "./quantities.js";

/** By the id of each limit's field. */
export const LIMITS = {
  timeout: { name: "timeoutMs", kind: time },
  compute: { name: "computeMs", kind: time },
  memory: { name: "memoryBytes", kind: size },
  "output-limit": { name: "outputBytes", kind: size },
  fuel: { name: "fuel", kind: count },
};

function readLimits() {
  const limits = {};
  for (const [id, { name, kind }] of Object.entries(LIMITS)) {
    const text = part(id).value.trim();
    if (!text) continue;
    limits[name] = kind.parse(text);
    if (!Number.isSafeInteger(limits[name])) {
      throw new Error(
        `${part(id).labels[0].textContent.trim()}: “${text}” is not ${kind.expected}.`,
      );
    }
  }
  return limits;
}

/** The text itself is sent, since parsing it would reorder its keys and round its numbers. */
function readInput() {
  const text = part("input").value.trim() || "null";
  try {
    JSON.parse(text);
  } catch (error) {
    throw new Error(`The input is not JSON: ${error.message}`);
  }
  return text;
}

export async function readJob(code) {
  const input = readInput();
  const rest = JSON.stringify({
    language: part("language").value,
    code,
    stdin: part("stdin").value,
    limits: readLimits(),
    files: await readFiles(),
    needs: part("place").value === "container" ? ["processes"] : undefined,
  });
  return `{"input":${input},${rest.slice(1)}`;
}
