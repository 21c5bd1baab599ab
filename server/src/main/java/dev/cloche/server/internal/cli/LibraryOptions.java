package dev.cloche.server.internal.cli;

import dev.cloche.server.internal.config.Config;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The option that every command which runs programs has. */
final class LibraryOptions {
  @Option(
      names = "--libraries",
      paramLabel = "PATH",
      description =
          "A wheel, a folder of wheels, a node_modules folder, or the bundle of data libraries. It may be repeated.")
  List<Path> paths = new ArrayList<>();

  Config addTo(Config config) {
    config.addLibraries(paths);
    return config;
  }
}
