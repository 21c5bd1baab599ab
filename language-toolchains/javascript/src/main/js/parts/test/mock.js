/** Makes functions that note their calls, and puts back the methods that it has replaced. */
export class MockTracker {
  #mocks = [];

  fn(original = () => {}, replacement = original) {
    const calls = [];
    const once = new Map();
    let implementation = replacement;
    function mocked(...args) {
      const call = { arguments: args, error: undefined, result: undefined, this: this };
      const chosen = once.get(calls.length) ?? implementation;
      calls.push(call);
      try {
        call.result = new.target ? new chosen(...args) : chosen.apply(this, args);
        return call.result;
      } catch (error) {
        call.error = error;
        throw error;
      }
    }
    mocked.mock = {
      calls,
      callCount: () => calls.length,
      mockImplementation(next) {
        implementation = next;
      },
      mockImplementationOnce: (next, call = calls.length) => void once.set(call, next),
      resetCalls: () => void calls.splice(0),
      restore: () => mocked.mock.mockImplementation(original),
    };
    this.#mocks.push(mocked.mock);
    return mocked;
  }

  method(owner, name, replacement) {
    const original = owner[name];
    const mocked = this.fn(original, replacement);
    mocked.mock.restore = () => {
      owner[name] = original;
    };
    owner[name] = mocked;
    return mocked;
  }

  restoreAll() {
    for (const mock of this.#mocks.toReversed()) mock.restore();
  }

  reset() {
    this.restoreAll();
    this.#mocks = [];
  }
}
