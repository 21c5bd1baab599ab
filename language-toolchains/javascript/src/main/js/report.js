import { describeError } from "./error-report.js";
import { inspect } from "./platform/index.js";

/** The JSON that the host's `fail` takes. */
export const reportOf = (thrown) => describeError(thrown, inspect);
