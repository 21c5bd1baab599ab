/** A binary heap of entries `{ due, order }`, earliest first, and in order of creation on a tie. */
export class TimerQueue {
  #entries = [];

  peek() {
    return this.#entries[0];
  }

  push(entry) {
    const entries = this.#entries;
    let at = entries.length;
    for (let parent = (at - 1) >> 1; at > 0 && precedes(entry, entries[parent]); ) {
      entries[at] = entries[parent];
      at = parent;
      parent = (at - 1) >> 1;
    }
    entries[at] = entry;
  }

  pop() {
    const entries = this.#entries;
    const last = entries.pop();
    if (entries.length === 0) return;
    let at = 0;
    for (let child = 1; child < entries.length; child = 2 * at + 1) {
      if (child + 1 < entries.length && precedes(entries[child + 1], entries[child])) child++;
      if (!precedes(entries[child], last)) break;
      entries[at] = entries[child];
      at = child;
    }
    entries[at] = last;
  }
}

const precedes = (a, b) => a.due < b.due || (a.due === b.due && a.order < b.order);
