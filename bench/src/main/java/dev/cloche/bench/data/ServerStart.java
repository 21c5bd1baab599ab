package dev.cloche.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.bench.Measures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** How long a server takes to listen, when its cache has all that it needs. */
final class ServerStart {
  private static final int ROUNDS = 4;

  private ServerStart() {}

  static void compare(Path bundle) throws IOException {
    double without = Double.MAX_VALUE;
    double with = Double.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      without = Math.min(without, seconds());
      with = Math.min(with, seconds("--libraries", bundle.toString()));
    }
    System.out.printf(
        Locale.ROOT,
        "A server's start: %.1f s with the bundle, and %.1f s without%n",
        with,
        without);
  }

  private static double seconds(String... options) throws IOException {
    var command =
        new ArrayList<>(List.of("./cloche", "serve", "--port=0", "--data=bench/target/server"));
    command.addAll(List.of(options));
    long start = System.nanoTime();
    Process server = new ProcessBuilder(command).redirectErrorStream(true).start();
    try {
      Measures.expect(
          server.inputReader(UTF_8).lines().anyMatch(line -> line.contains("http://")), true);
      return (System.nanoTime() - start) / 1e9;
    } finally {
      server.destroy();
      server.onExit().join();
    }
  }
}
