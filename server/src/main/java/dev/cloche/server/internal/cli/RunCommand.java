package dev.cloche.server.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Need;
import dev.cloche.NotGrantedException;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.server.internal.config.Config;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code cloche run}: one program, with its output streamed. */
@Command(
    name = "run",
    sortOptions = false,
    description =
        "Runs a program, streams its output, and prints its value last unless that is null.",
    footer =
        "%nExit status: the program's own, 1 for an uncaught error, 2 for bad usage, 124 for a limit.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RunCommand implements Callable<Integer> {
  private static final String STDIN = "-";
  private static final int BROKEN_PIPE = 141;
  private static final int MAX_FILE_BYTES = 256 << 20;
  private static final Map<String, String> LANGUAGE_BY_EXTENSION =
      Map.of(
          "js",
          "javascript",
          "mjs",
          "javascript",
          "cjs",
          "javascript",
          "ts",
          "typescript",
          "mts",
          "typescript",
          "cts",
          "typescript",
          "py",
          "python",
          "wasm",
          "wasm",
          "sh",
          "shell");

  @Spec CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "FILE",
      description = "The program, or - to read it from standard input.")
  String file;

  @Parameters(
      index = "1..*",
      paramLabel = "ARG",
      description = "The program's arguments. Put -- before them.")
  List<String> args = new ArrayList<>();

  @Option(
      names = "--lang",
      paramLabel = "L",
      completionCandidates = LanguageNames.class,
      description = "The language, if not the file's extension.")
  @Nullable String language;

  @Option(names = "--input", paramLabel = "JSON|@FILE", description = "The program's input.")
  @Nullable String input;

  @Option(
      names = "--needs",
      paramLabel = "NEED",
      split = ",",
      description = "filesystem, processes or packages. The program then runs in a container.")
  List<Need> needs = new ArrayList<>();

  @Option(names = "--json", description = "Prints the result object alone.")
  boolean json;

  @Mixin JobOptions options = new JobOptions();

  private final Terminal terminal;

  RunCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {

    try (Config config = config();
        Sandbox sandbox = options.libraries.newSandbox(config, terminal)) {
      if (json && options.outputs != null) {
        throw badUsage("--json prints the pictures too, so it cannot go with --outputs");
      }
      Job job = config.grant(job());
      var printer = new ResultPrinter(terminal, options.displays(terminal));
      Result result = sandbox.run(json ? job : printer.streaming(job));
      if (json) {
        terminal.out().println(result.toJson());
      } else {
        printer.print(result);
      }
      return ResultPrinter.exitStatusOf(result);
    } catch (UncheckedIOException e) {
      return BROKEN_PIPE;
    } catch (InvalidJobException | NotGrantedException e) {
      throw badUsage(String.valueOf(e.getMessage()));
    }
  }

  private Config config() {

    // Whoever types the command is the operator, so asking for a container grants one.
    return options
        .config(terminal)
        .orElseGet(
            () ->
                needs.isEmpty() && !language().equalsIgnoreCase("shell")
                    ? new Config()
                    : Config.withDefaultContainers());
  }

  private Job job() {
    Job job =
        language().equalsIgnoreCase("wasm")
            ? Job.wasm(readBytes(file))
            : Job.of(language(), readText(file));
    job = options.applyTo(job).args(args).needs(needs.toArray(Need[]::new));

    if (input != null) {
      job = job.inputJson(input.startsWith("@") ? readText(input.substring(1)) : input);
    }

    return job.stdin(terminal.in());
  }

  private String language() {
    String extension = file.substring(file.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    String chosen = language != null ? language : LANGUAGE_BY_EXTENSION.get(extension);
    if (chosen == null) {
      String source = file.equals(STDIN) ? "standard input" : "'" + file + "'";
      throw badUsage("cannot tell the language of " + source + "; name it with --lang");
    }
    return chosen;
  }

  private String readText(String name) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(readBytes(name))).toString();
    } catch (CharacterCodingException e) {
      throw badUsage("'" + name + "' is not UTF-8 text; save it as UTF-8");
    }
  }

  private byte[] readBytes(String name) {
    try (InputStream opened = name.equals(STDIN) ? null : Files.newInputStream(Path.of(name))) {
      byte[] bytes = (opened == null ? terminal.in() : opened).readNBytes(MAX_FILE_BYTES + 1);
      if (bytes.length > MAX_FILE_BYTES) {
        throw badUsage("'" + name + "' is larger than 256 MiB");
      }
      return bytes;
    } catch (NoSuchFileException e) {
      throw badUsage("cannot read '" + name + "': there is no such file");
    } catch (IOException | InvalidPathException e) {
      throw badUsage("cannot read '" + name + "': " + e);
    }
  }

  private ParameterException badUsage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
