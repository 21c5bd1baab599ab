package dev.cloche.bench.runners;

import dev.cloche.bench.Measures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;

/** Finds what an instance takes, from how a measure of memory grows as many are opened. */
final class Weighing {
  /** The state of a JavaScript instance that is weighed. */
  static final String JAVASCRIPT =
      "const state = { id: 7, notes: ['user-' + 7] }; function next() { return ++state.id }";

  /** The same in Python. */
  static final String PYTHON =
      "state = {'id': 7, 'notes': [f'user-{7}']}\ndef next():\n  state['id'] += 1\n";

  private Weighing() {}

  static double onHeap(int count, Callable<AutoCloseable> open) throws Exception {
    return by(Measures::liveHeapBytes, count, open);
  }

  static double by(Callable<Long> bytesInUse, int count, Callable<AutoCloseable> open)
      throws Exception {
    List<AutoCloseable> instances = new ArrayList<>();
    try {
      // The first also pays for what all of them share.
      instances.add(open.call());
      long before = bytesInUse.call();
      for (int i = 0; i < count; i++) {
        instances.add(open.call());
      }
      return (double) (bytesInUse.call() - before) / count;
    } finally {
      for (AutoCloseable instance : instances) {
        instance.close();
      }
    }
  }

  /** Sums some fields of one of Linux's files that count in KiB. */
  static long bytesIn(String file, String... fields) throws IOException {
    Pattern field = Pattern.compile("(?m)^(?:" + String.join("|", fields) + "):\\s+(\\d+) kB");
    return field
        .matcher(Files.readString(Path.of(file)))
        .results()
        .mapToLong(match -> 1024 * Long.parseLong(match.group(1)))
        .sum();
  }

  /** What the machine's processes take that no file backs, with the kernel's part of it. */
  static long machineBytes() throws IOException {
    return bytesIn("/proc/meminfo", "AnonPages", "KernelStack", "PageTables", "SUnreclaim");
  }
}
