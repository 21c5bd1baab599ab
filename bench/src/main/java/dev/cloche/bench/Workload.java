package dev.cloche.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A benchmark program, and the output that shows that an engine really ran it. */
record Workload(String code, String expectedOutput) {
  static Workload named(String file) {
    return new Workload(read(file), read(file + ".out"));
  }

  static String checked(String actual, String expected) {
    if (!actual.equals(expected)) {
      throw new IllegalStateException("expected " + expected + " but got " + actual);
    }
    return actual;
  }

  String check(String output) {
    return checked(output, expectedOutput);
  }

  private static String read(String file) {
    try (InputStream in =
        requireNonNull(Workload.class.getResourceAsStream("/workloads/" + file), file)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
