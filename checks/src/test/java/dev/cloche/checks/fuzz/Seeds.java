package dev.cloche.checks.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dylibso.chicory.wabt.Wat2Wasm;
import dev.cloche.checks.SideModules;
import dev.cloche.containers.internal.RelayFuzzer;
import dev.cloche.spi.support.Digests;
import dev.cloche.spi.support.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Where each fuzzer starts from, and what each has found: a file of inputs, one a line. */
public final class Seeds {
  static final Map<String, Class<?>> FUZZERS =
      Map.of(
          "module",
          ModuleFuzzer.class,
          "side-module",
          SideModuleFuzzer.class,
          "value",
          ValueFuzzer.class,
          "system-call",
          SystemCallFuzzer.class,
          "path",
          PathFuzzer.class,
          "relay",
          RelayFuzzer.class,
          "job",
          JobFuzzer.class);

  private Seeds() {}

  /**
   * Takes a fuzzer's name and a folder. It writes the seeds there, and prints the fuzzer's class.
   */
  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectories(Path.of(args[1]));
    for (byte[] seed : of(args[0])) {
      Files.write(folder.resolve(Digests.sha256(seed)), seed);
    }
    System.out.println(FUZZERS.get(args[0]).getName());
  }

  /**
   * A line is text with Java's escapes, a module's text, {@code side:} and a side module's fields,
   * or {@code hex:} and digits.
   */
  static List<byte[]> of(String fuzzer) {
    return Resources.text(Seeds.class, "/fuzz/" + fuzzer + ".txt")
        .lines()
        .filter(line -> !line.startsWith("#"))
        .map(Seeds::decode)
        .toList();
  }

  private static byte[] decode(String line) {
    if (line.startsWith("hex:")) {
      return HexFormat.of().parseHex(line.substring(4).replace(" ", ""));
    }
    if (line.startsWith("side:")) {
      return SideModules.of(line.substring(5));
    }
    return line.startsWith("(module")
        ? Wat2Wasm.parse(line)
        : line.translateEscapes().getBytes(UTF_8);
  }
}
