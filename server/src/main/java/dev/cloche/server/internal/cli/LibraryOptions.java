package dev.cloche.server.internal.cli;

import dev.cloche.Sandbox;
import dev.cloche.server.internal.config.Config;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** The option that every command which runs programs has. */
final class LibraryOptions {
  @Option(
      names = "--libraries",
      paramLabel = "PATH",
      description =
          "A wheel, a folder of wheels, a node_modules folder, or the bundle of data libraries. It may be repeated.")
  List<Path> paths = new ArrayList<>();

  Sandbox newSandbox(Config config, Terminal terminal) {
    return prepare(config, terminal, config::newSandbox);
  }

  /**
   * Adds them, and then starts what has a sandbox. That takes minutes if they are large and new.
   */
  <T> T prepare(Config config, Terminal terminal, Supplier<T> start) {
    config.addLibraries(paths);
    return new Patience(terminal).during("Still preparing", start);
  }
}
