// The interpreter cannot reseed its own generator, so every call would draw the snapshot's numbers.

import { randomFractions } from "./host.js";

const BATCH = 128;

let batch;
let left = 0;

export function forgetRandomBatch() {
  left = 0;
}

export function random() {
  if (left === 0) {
    batch = new Float64Array(randomFractions(BATCH).buffer);
    left = BATCH;
  }
  return batch[--left];
}
