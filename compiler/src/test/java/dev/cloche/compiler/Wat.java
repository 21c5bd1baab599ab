package dev.cloche.compiler;

import com.dylibso.chicory.wabt.Wast2Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Assembles the text format. Chicory's Wat2Wasm has no switch for the proposals used here. */
public final class Wat {
  private static final String[] FEATURES =
      Stream.of("exceptions", "threads", "tail-call", "multi-memory", "memory64")
          .map(feature -> "--enable-" + feature)
          .toArray(String[]::new);

  private Wat() {}

  public static byte[] assemble(String module) {
    try {
      Path folder = Files.createDirectories(Path.of("target", "wat").toAbsolutePath());
      Wast2Json.builder()
          .withFile(Files.writeString(folder.resolve("module.wast"), module).toFile())
          .withOutput(folder.resolve("module.json").toFile())
          .withOptions(FEATURES)
          .build()
          .process();
      return Files.readAllBytes(folder.resolve("module.0.wasm"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
