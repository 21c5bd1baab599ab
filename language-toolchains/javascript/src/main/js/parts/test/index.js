// `node:test`: tests, suites and hooks, reported as Node's "spec" reporter does.

import assert from "node:assert";
import { inspect } from "node:util";
import { MockTracker } from "./mock.js";

const HOOKS = ["before", "after", "beforeEach", "afterEach"];

const counts = { tests: 0, suites: 0, pass: 0, fail: 0, skipped: 0, todo: 0 };

/** A test, a suite or the root. Its children run one after another. */
class Node {
  hooks = Object.fromEntries(HOOKS.map((name) => [name, []]));
  hasFailed = false;
  queue;

  constructor(parent, name, options) {
    Object.assign(this, { parent, name, options, depth: (parent?.depth ?? -2) + 1 });
    this.gate = Promise.withResolvers();
    this.queue = this.gate.promise;
  }

  print(text) {
    console.log(text.replace(/^/gm, "  ".repeat(this.depth)));
  }

  /** The hooks of a kind that apply to it, outermost first. */
  inherited(kind) {
    return this.parent ? [...this.parent.inherited(kind), ...this.parent.hooks[kind]] : [];
  }

  enqueue(work) {
    this.queue = this.queue.then(work);
    return this.queue;
  }

  async drain() {
    this.gate.resolve();
    for (let seen; seen !== this.queue; await seen) seen = this.queue;
  }
}

/** The root while nothing is left to report, or else undefined. */
let root;

/** The suite whose function is being called. */
let collecting;

function current() {
  if (!root) {
    root = new Node();
    setImmediate(runRoot);
  }
  return collecting ?? root;
}

async function runRoot() {
  const start = performance.now();
  await runChildren(root);
  for (const [name, count] of Object.entries(counts)) {
    console.log(`ℹ ${name} ${count}`);
    counts[name] = 0;
  }
  console.log(`ℹ duration_ms ${performance.now() - start}`);
  if (root.hasFailed) process.exitCode = 1;
  root = undefined;
}

async function runChildren(node) {
  await callAll(node.hooks.before, contextOf(node));
  await node.drain();
  await callAll(node.hooks.after, contextOf(node));
}

async function callAll(functions, context) {
  for (const each of functions) {
    // A second parameter is a callback for its end.
    if (each.length < 2) await each(context);
    else
      await new Promise((resolve, reject) =>
        each(context, (error) => (error ? reject(error) : resolve())),
      );
  }
}

function contextOf(node) {
  const note =
    (kind) =>
    (reason = true) => {
      node.options[kind] = reason;
    };
  node.context ??= {
    ...hookAdders(() => node),
    assert,
    diagnostic: (message) => node.print(`ℹ ${message}`),
    mock: new MockTracker(),
    name: node.name,
    signal: new AbortController().signal,
    skip: note("skip"),
    test: (...args) => addTest(node, ...argumentsOf(args)),
    todo: note("todo"),
  };
  return node.context;
}

function argumentsOf(args, preset) {
  const body = args.find((each) => typeof each === "function");
  const name = typeof args[0] === "string" ? args[0] : body?.name || "<anonymous>";
  return [name, { ...args.find((each) => typeof each === "object"), ...preset }, body];
}

async function report(node, work) {
  const start = performance.now();
  let failure;
  try {
    if (!node.options.skip) await work();
  } catch (error) {
    failure = inspect(error);
  }
  const { skip, todo } = node.options;
  const outcome = skip ? "skipped" : todo ? "todo" : failure || node.hasFailed ? "fail" : "pass";
  const mark = { skipped: "﹣", todo: "✔", fail: "✖", pass: "✔" }[outcome];
  node.print(
    `${mark} ${node.name} (${(performance.now() - start).toFixed(3)}ms)${skip ? " # SKIP" : todo ? " # TODO" : ""}`,
  );
  if (failure) node.print(failure.replace(/^/gm, "  "));
  node.parent.hasFailed ||= outcome === "fail";
  return outcome;
}

function addTest(parent, name, options, body = () => {}) {
  const node = new Node(parent, name, options);
  const context = contextOf(node);
  async function run() {
    try {
      await callAll(node.inherited("beforeEach"), context);
      node.gate.resolve();
      await callAll([body], context);
      await runChildren(node);
    } finally {
      context.mock.restoreAll();
      await callAll(node.inherited("afterEach").reverse(), context);
    }
  }
  return parent.enqueue(async () => {
    const outcome = await report(node, run);
    counts[outcome]++;
    counts.tests++;
  });
}

function addSuite(parent, name, options, body = () => {}) {
  const node = new Node(parent, name, options);
  collecting = node;
  let collected;
  try {
    collected = options.skip || body(contextOf(node));
  } finally {
    collecting = parent.parent && parent;
  }
  return parent.enqueue(async () => {
    node.print(`▶ ${name}`);
    await report(node, async () => {
      await collected;
      await runChildren(node);
    });
    counts.suites++;
  });
}

function declarer(add) {
  const declare =
    (preset) =>
    (...args) =>
      add(current(), ...argumentsOf(args, preset));
  return Object.assign(declare(), {
    only: declare(),
    skip: declare({ skip: true }),
    todo: declare({ todo: true }),
  });
}

function hookAdders(owner) {
  return Object.fromEntries(
    HOOKS.map((kind) => [kind, (hook) => void owner().hooks[kind].push(hook)]),
  );
}

const test = declarer(addTest);
const describe = declarer(addSuite);

export const modules = {
  test: Object.assign(test, {
    ...hookAdders(current),
    describe,
    it: test,
    mock: new MockTracker(),
    suite: describe,
    test,
  }),
};
