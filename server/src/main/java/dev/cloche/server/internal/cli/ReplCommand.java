package dev.cloche.server.internal.cli;

import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import dev.cloche.server.internal.config.Config;
import java.io.UncheckedIOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code cloche repl}: one session, an entry at a time. */
@Command(
    name = "repl",
    sortOptions = false,
    description = "Runs what you type in one session, which keeps its variables.",
    footer = "%n" + Repl.HELP)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ReplCommand implements Runnable {
  @Spec CommandSpec spec;

  @Option(
      names = "--lang",
      paramLabel = "L",
      completionCandidates = LanguageNames.class,
      description = "javascript, which is the default, typescript or python.")
  String language = "javascript";

  @Mixin JobOptions options = new JobOptions();

  private final Terminal terminal;

  ReplCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    try (Config config = options.config(terminal).orElseGet(Config::new);
        Sandbox sandbox = options.libraries.newSandbox(config, terminal);
        var entries = new Entries();
        Prompt prompt = Prompt.on(terminal)) {
      Job template = config.grant(options.applyTo(Job.of(language, "")));
      Session.Builder sessions =
          sandbox
              .session(language)
              .tenant(template.tenant())
              .idleTimeout(Repl.LIFETIME)
              .maxLifetime(Repl.LIFETIME);
      template.user().ifPresent(sessions::user);
      new Repl(
              sessions,
              code -> config.grant(options.applyTo(Job.of(language, code))),
              prompt,
              entries,
              new ResultPrinter(terminal, options.displays(terminal)),
              terminal.err())
          .run();
    } catch (InvalidJobException e) {
      throw new ParameterException(spec.commandLine(), String.valueOf(e.getMessage()));
    } catch (UncheckedIOException e) {
      // Nothing reads its output any more.
    }
  }
}
