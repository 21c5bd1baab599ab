package dev.cloche.python;

import dev.cloche.GuestError;
import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** One sandbox for a test class, so that its calls reuse each other's slots. */
abstract class WithSandbox {
  static Sandbox sandbox;

  @BeforeAll
  static void open() {
    sandbox = Sandbox.create();
  }

  @AfterAll
  static void close() {
    sandbox.close();
  }

  /** A pilcrow stands for a line break. */
  static Job job(String code) {
    return Job.python(code.replace("¶", "\n"));
  }

  static Result run(String code) {
    return sandbox.run(job(code));
  }

  static GuestError errorOf(String code) {
    return run(code).error().orElseThrow();
  }
}
