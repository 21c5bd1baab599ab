package dev.cloche.server.internal.cli;

import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.SandboxFullException;
import dev.cloche.Session;
import dev.cloche.Submission;
import dev.cloche.UnavailableException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads entries, runs each in a session, and prints what came of it. */
final class Repl {
  static final Duration LIFETIME = Duration.ofDays(365);
  static final String HELP =
      "Ctrl+C stops an entry. .reset forgets all variables, and .exit or Ctrl+D leaves.";

  private final Session.Builder sessions;
  private final Function<String, Job> jobs;
  private final Prompt prompt;
  private final Entries entries;
  private final ResultPrinter printer;
  private final PrintStream err;
  private Session session;

  Repl(
      Session.Builder sessions,
      Function<String, Job> jobs,
      Prompt prompt,
      Entries entries,
      ResultPrinter printer,
      PrintStream err) {
    this.sessions = sessions;
    this.jobs = jobs;
    this.prompt = prompt;
    this.entries = entries;
    this.printer = printer;
    this.err = err;
    session = open();
  }

  void run() {
    prompt.greet("Cloche, in " + session.language() + ". " + HELP);
    for (String entry; (entry = nextEntry()) != null; ) {
      switch (entry.strip()) {
        case "" -> {}
        case ".help" -> err.println(HELP);
        case ".exit", "exit()", "quit()", "process.exit()" -> {
          return;
        }
        case ".reset" -> {
          session.close();
          session = open();
        }
        default -> evaluate(entries.asMeant(session.language(), entry));
      }
    }
  }

  private Session open() {
    Session opened = sessions.open();
    opened.run(
        opened.language().equals("python")
            ? "import sys; sys.modules['_cloche.outputs'].is_prompt = True"
            : "void (globalThis[Symbol.for('cloche.isPrompt')] = true)");
    return opened;
  }

  private @Nullable String nextEntry() {
    try {
      String entry = prompt.readLine("> ");
      while (entry != null && entries.isUnfinished(session.language(), entry)) {
        String more = prompt.readLine("… ");
        if (more == null) {
          return entry;
        }
        entry += "\n" + more;
      }
      return entry;
    } catch (CancellationException e) {
      return "";
    }
  }

  private void evaluate(String entry) {
    try {
      // First, since the entry may print, and be interrupted, before submit returns.
      var interrupted = new CompletableFuture<Boolean>();
      prompt.onInterrupt(() -> interrupted.complete(true));
      Submission call = session.submit(printer.streaming(jobs.apply(entry)));
      CompletableFuture.anyOf(interrupted, call).join();
      if (!call.isDone()) {
        call.stop();
      }
      Result result = call.join();
      printer.print(result);
      printer.endLine(result);
      result
          .error()
          .filter(error -> error.name().equals("Exit"))
          .ifPresent(exit -> err.println(exit.message()));
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } catch (InvalidJobException | SandboxFullException | UnavailableException e) {
      err.println(e.getMessage());
    }
  }
}
