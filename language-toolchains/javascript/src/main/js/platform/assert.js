import assert from "assert/build/assert.js";
import { absentFunctions } from "./absent.js";

const absent = absentFunctions(
  "assert",
  ["partialDeepStrictEqual"],
  "Use assert.deepStrictEqual on the properties that matter.",
);
Object.assign(assert, absent);
Object.assign(assert.strict, absent);

export { assert };
