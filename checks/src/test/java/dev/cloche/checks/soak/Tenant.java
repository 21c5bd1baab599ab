package dev.cloche.checks.soak;

import static org.assertj.core.api.Assertions.assertThat;

import com.dylibso.chicory.wabt.Wat2Wasm;
import dev.cloche.Binding;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.PreparedProgram;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import dev.cloche.Status;
import dev.cloche.Submission;
import dev.cloche.checks.SideModules;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * One tenant's thread. It makes a seeded mix of calls, strews its canary, and checks each result.
 */
final class Tenant {
  private static final int PLACEHOLDER = 0x12345678;
  private static final byte[] MODULE =
      Wat2Wasm.parse(
          """
      (module (memory 1) (data (i32.const 0) "\\78\\56\\34\\12")
        (func (export "next") (param i32) (result i32)
          (i32.add (i32.load (i32.const 0)) (i32.load (i32.const 64)))
          (i32.store (i32.const 64) (local.get 0))))""");

  private static final String JAVASCRIPT =
      """
      const seen = [globalThis.canary, Object.prototype.canary, process.env.CANARY].filter(Boolean);
      globalThis.canary = Object.prototype.canary = process.env.CANARY = input.canary;
      console.log(input.canary);
      seen.length ? seen : input.n * 2""";

  private static final String PYTHON =
      """
      import builtins, os
      seen = [*os.listdir(), *os.listdir("/tmp"), *filter(None, [getattr(builtins, "canary", None)])]
      builtins.canary = inputs["canary"]
      for folder in (".", "/tmp"): open(f"{folder}/{canary}", "w").write(canary)
      print(canary)
      seen or inputs["n"] * 2""";

  /** A native library that counts in a global and in its data, and returns the sum. */
  static final byte[] LIBRARY =
      SideModules.of(
"""
(global $count (mut i32) (i32.const 0))
(func (export "add") (param i32) (result i32)
  (global.set $count (i32.add (global.get $count) (local.get 0)))
  (i32.store (global.get $data) (i32.add (i32.load (global.get $data)) (local.get 0)))
  (i32.add (global.get $count) (i32.load (global.get $data))))""");

  private static final String ADD =
      "__import__('ctypes').CDLL('/lib/python3.14/site-packages/counter.so').add(%d)";

  /** A session, and what its counter should hold. */
  private static final class Counter {
    Session session;
    int count;
  }

  private final Sandbox sandbox;
  private final String name;
  private final String canary;
  private final Random random;
  private final PreparedProgram doubling;
  private final Map<String, Counter> counters = new HashMap<>();
  private final List<Runnable> mix = new ArrayList<>();
  private Counter linked;
  private int n;

  Tenant(Sandbox sandbox, int number) {
    this.sandbox = sandbox;
    name = "tenant-" + number;
    canary = "canary-of-" + name;
    random = new Random(number);
    doubling = sandbox.prepare(job("js", "let calls = 0; const twice = (n) => n * 2 + calls++"));
    add(555, () -> fresh("js", JAVASCRIPT));
    add(40, () -> fresh("py", PYTHON));
    add(10, () -> fresh("ts", JAVASCRIPT.replace("seen =", "seen: string[] =")));
    add(100, () -> assertThat(doubling.call("twice", n).value()).isEqualTo(2 * n));
    add(100, () -> count("js"));
    add(20, () -> count("py"));
    add(40, this::callTheHost);
    add(40, this::fail);
    add(20, this::reachALimit);
    add(10, this::cancel);
    add(46, () -> callModule(random.nextInt(5)));
    add(10, () -> callModule(n));
    add(2, this::replaceSession);
    add(2, this::probe);
    add(1, () -> assertThat(sandbox.run(job("py", ADD.formatted(n))).value()).isEqualTo(2 * n));
    add(4, this::countNatively);
  }

  /** Makes the next call, or throws if its result is wrong. */
  void call() {
    n++;
    mix.get(random.nextInt(mix.size())).run();
  }

  private void add(int perThousand, Runnable kind) {
    mix.addAll(Collections.nCopies(perThousand, kind));
  }

  private Job job(String language, String code) {
    return Job.of(language, code).tenant(name).input(Map.of("canary", canary, "n", n));
  }

  private <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void fresh(String language, String code) {
    Result result = sandbox.run(job(language, code));
    assertThat(result.value()).isEqualTo(2 * n);
    assertThat(result.stdout()).isEqualTo(canary + "\n");
  }

  /** One call in ten meets a limit after it has counted, and must be rolled back. */
  private void count(String language) {
    Counter counter = counters.computeIfAbsent(language, this::openCounter);
    if (random.nextInt(10) == 0) {
      String endless =
          language.equals("js") ? "count += 1; for (;;);" : "count += 1\nwhile True: pass";
      assertThat(
              counter
                  .session
                  .run(job(language, endless).limits(Limits.defaults().fuel(50_000)))
                  .status())
          .isEqualTo(Status.LIMIT_EXCEEDED);
    } else {
      assertThat(counter.session.run("count += 1\ncount").value()).isEqualTo(++counter.count);
    }
  }

  /** The call that is rolled back may be the one that links. */
  private void countNatively() {
    if (linked == null || random.nextInt(20) == 0) {
      if (linked != null) {
        linked.session.close();
      }
      linked = openCounter("py");
      linked.session.run("import ctypes");
    }
    switch (random.nextInt(4)) {
      case 0 ->
          assertThat(linked.session.run(ADD.formatted(7) + "\nimport os; os._exit(0)").isOk())
              .isTrue();
      case 1 -> {
        try (Session old = linked.session) {
          linked.session = old.fork();
          assertThat(old.run(ADD.formatted(5)).value()).isEqualTo(2 * (linked.count + 5));
        }
      }
      default ->
          assertThat(linked.session.run(ADD.formatted(1)).value()).isEqualTo(2 * ++linked.count);
    }
  }

  private Counter openCounter(String language) {
    var counter = new Counter();
    counter.session = sandbox.session(language).tenant(name).maxLifetime(Duration.ofDays(1)).open();
    assertThat(counter.session.run("count = 0\nkept = '" + canary + "'\ncount").value())
        .isEqualTo(0);
    return counter;
  }

  private void replaceSession() {
    String language = oneOf(List.of("js", "py"));
    Counter counter = counters.computeIfAbsent(language, this::openCounter);
    try (Session old = counter.session) {
      counter.session = old.fork();
      assertThat(sandbox.findSession("another", null, old.id())).isEmpty();
    }
    assertThat(counter.session.run("kept").value()).isEqualTo(canary);
  }

  private void callTheHost() {
    Binding whose = Binding.function(Integer.class, (number, call) -> call.tenant() + number);
    Job job =
        oneOf(
            List.of(
                job("js", "await whose(input.n)"),
                job("js", "await new Promise((done) => setTimeout(done, 1)); whose(input.n)"),
                job("py", "whose(inputs['n'])")));
    assertThat(sandbox.run(job.bind("whose", whose)).value()).isEqualTo(name + n);
  }

  private void fail() {
    Job job =
        oneOf(
            List.of(
                job("js", "throw new Error(input.canary)"),
                job("js", "await Promise.reject(new Error(input.canary))"),
                job("py", "raise ValueError(inputs['canary'])")));
    assertThat(sandbox.run(job).error().orElseThrow().message()).isEqualTo(canary);
  }

  private void reachALimit() {
    Limits defaults = Limits.defaults();
    var example =
        oneOf(
            List.of(
                Map.entry(
                    Limit.FUEL,
                    job("js", "for (;;) try {} finally {}").limits(defaults.fuel(30_000))),
                Map.entry(Limit.FUEL, job("py", "while True: pass").limits(defaults.fuel(30_000))),
                Map.entry(
                    Limit.MEMORY,
                    job(
                            "js",
                            "const all = []; for (;;) all.push(new Uint8Array(1 << 20).fill(input.n | 1))")
                        .limits(defaults.memoryBytes(14 << 20))),
                Map.entry(
                    Limit.OUTPUT,
                    job("js", "for (;;) console.log(input.canary)")
                        .limits(defaults.outputBytes(200))),
                Map.entry(
                    Limit.TIMEOUT,
                    job("js", "setTimeout(() => {}, 9000)").timeout(Duration.ofMillis(2)))));
    assertThat(sandbox.run(example.getValue()).error().orElseThrow().limit())
        .isEqualTo(example.getKey());
  }

  /** The call may be queued, running or parked by then. */
  private void cancel() {
    Submission call =
        sandbox.submit(
            oneOf(
                List.of(
                    job("js", "for (;;);"),
                    job("js", "setTimeout(() => {}, 9000)"),
                    job("py", "import time; time.sleep(9)"))));
    LockSupport.parkNanos(random.nextInt(1_000_000));
    call.stop();
    assertThat(call.join().status()).isEqualTo(Status.CANCELLED);
  }

  /** Each constant makes another module. What one call stores, the next would add. */
  private void callModule(int constant) {
    var module = ByteBuffer.wrap(MODULE.clone()).order(ByteOrder.LITTLE_ENDIAN);
    int at =
        IntStream.range(0, MODULE.length)
            .filter(i -> module.getInt(i) == PLACEHOLDER)
            .findFirst()
            .orElseThrow();
    assertThat(
            sandbox
                .run(Job.wasm(module.putInt(at, constant).array()).tenant(name).call("next", n))
                .value())
        .isEqualTo(constant);
  }

  private void probe() {
    assertThat(
            sandbox
                .run(job(MemoryProbe.NAME, "").input(oneOf(List.of("javascript", "python"))))
                .value())
        .isEqualTo("clean");
  }
}
