import { absentFunctions } from "./absent.js";

export const perfHooksModule = {
  get performance() {
    return globalThis.performance;
  },
  ...absentFunctions(
    "perf_hooks",
    ["PerformanceObserver", "createHistogram", "monitorEventLoopDelay"],
    "Subtract two readings of performance.now() instead.",
  ),
};
