package dev.cloche.server.internal.cli;

import dev.cloche.Job;
import dev.cloche.Limits;
import dev.cloche.server.internal.config.Config;
import dev.cloche.server.internal.config.ConfigReader;
import dev.cloche.server.internal.config.Quantities;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What {@code run} and {@code repl} both let a person give a program. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class JobOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      converter = Quantities.Time.class,
      description = "Such as 5s. The default is 60s, of which 30s may be computing.")
  @Nullable Duration timeout;

  @Option(
      names = "--fuel",
      paramLabel = "N",
      description = "The most work to do. The default is no limit.")
  @Nullable Long fuel;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = Quantities.Bytes.class,
      description = "Such as 64MiB. The default is 128MiB.")
  @Nullable Long memoryBytes;

  @Option(
      names = "--output",
      paramLabel = "SIZE",
      converter = Quantities.Bytes.class,
      description = "The most to print. The default is 1MiB.")
  @Nullable Long outputBytes;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Makes randomness and clocks reproducible.")
  @Nullable Long seed;

  @Option(
      names = "--env",
      paramLabel = "K=V",
      description = "An environment variable. None is inherited.")
  Map<String, String> env = new LinkedHashMap<>();

  @Option(
      names = "--dir",
      paramLabel = "HOST::GUEST",
      description = "A private, writable view of a host folder. The host's files never change.")
  List<String> folders = new ArrayList<>();

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "YAML that grants capabilities. There are none without it.")
  @Nullable Path configFile;

  @Option(
      names = "--outputs",
      paramLabel = "DIR",
      description = "Where to save the pictures that it displays.")
  @Nullable Path outputs;

  @Mixin LibraryOptions libraries = new LibraryOptions();

  Optional<Config> config(Terminal terminal) {
    return Optional.ofNullable(configFile)
        .map(file -> ConfigReader.read(file, terminal.environment(), terminal.err()));
  }

  Job applyTo(Job program) {
    Job job = program.env(env).limits(limits());
    for (String folder : folders) {
      int divider = folder.lastIndexOf("::");
      if (divider <= 0) {
        throw badUsage(
            "--dir takes HOST::GUEST, such as data::/data, or data::. for the working directory");
      }
      job = job.folder(Path.of(folder.substring(0, divider)), folder.substring(divider + 2));
    }
    return seed == null ? job : job.seed(seed);
  }

  /** Makes the folder for pictures, if one is named. */
  DisplayPrinter displays(Terminal terminal) {
    try {
      if (outputs != null) {
        Files.createDirectories(outputs);
      }
    } catch (IOException e) {
      throw badUsage("--outputs: cannot make the folder '" + outputs + "': " + e);
    }
    return new DisplayPrinter(terminal, outputs);
  }

  private Limits limits() {
    Limits limits = Limits.defaults();
    if (timeout != null) {
      limits = limits.timeout(timeout);
      // Someone who asks for a longer timeout means to let the program compute for that long.
      limits = timeout.compareTo(limits.compute()) > 0 ? limits.compute(timeout) : limits;
    }
    limits = fuel == null ? limits : limits.fuel(fuel);
    limits = memoryBytes == null ? limits : limits.memoryBytes(memoryBytes);
    return outputBytes == null ? limits : limits.outputBytes(outputBytes);
  }

  private ParameterException badUsage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
