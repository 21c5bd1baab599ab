package dev.cloche.server.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.server.internal.config.ConfigException;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The {@code cloche} command. */
@Command(
    name = "cloche",
    description = "Runs untrusted code in a fresh, metered isolate.",
    synopsisSubcommandLabel = "COMMAND")
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  /** Runs the command, and exits with its status. */
  public static void main(String[] args) {
    // The JDK's own format takes two lines for a message.
    System.getProperties()
        .putIfAbsent("java.util.logging.SimpleFormatter.format", "%1$tFT%1$tT %4$s %5$s%6$s%n");
    System.exit(execute(Terminal.ofProcess(), args));
  }

  static int execute(Terminal terminal, String... args) {
    return new CommandLine(new Main())
        .addSubcommand(new RunCommand(terminal))
        .addSubcommand(new ReplCommand(terminal))
        .addSubcommand(new ServeCommand(terminal))
        .addSubcommand(new McpCommand(terminal))
        .addSubcommand(new KeyCommand(terminal))
        .addSubcommand(new CompletionCommand())
        // `--input @FILE` is ours to read.
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOut(new PrintWriter(terminal.out(), true, UTF_8))
        .setErr(new PrintWriter(terminal.err(), true, UTF_8))
        .setParameterExceptionHandler(Main::reportBadUsage)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              if (failure instanceof ConfigException) {
                return reportBadUsage(new ParameterException(command, failure.getMessage()), args);
              }
              throw failure;
            })
        .execute(args);
  }

  private static int reportBadUsage(ParameterException problem, String[] args) {
    CommandLine command = problem.getCommandLine();
    command.getErr().println("cloche: " + problem.getMessage());
    command.getErr().println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return CommandLine.ExitCode.USAGE;
  }
}
