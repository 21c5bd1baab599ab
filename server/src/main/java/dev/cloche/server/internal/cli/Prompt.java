package dev.cloche.server.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.concurrent.CancellationException;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal.Signal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** Where a {@link Repl}'s lines come from: a person, who can edit and recall them, or a pipe. */
sealed interface Prompt extends AutoCloseable {
  static Prompt on(Terminal terminal) {
    return terminal.isInteractive() ? Person.open() : new Pipe(terminal.lines().iterator());
  }

  /**
   * Returns null at the end of the input.
   *
   * @throws CancellationException on Ctrl+C
   */
  @Nullable String readLine(String prompt);

  default void greet(String greeting) {}

  /** Sets what Ctrl+C does while no line is being read. */
  default void onInterrupt(Runnable action) {}

  @Override
  default void close() {}

  record Pipe(Iterator<String> lines) implements Prompt {
    @Override
    public @Nullable String readLine(String prompt) {
      return lines.hasNext() ? lines.next() : null;
    }
  }

  record Person(LineReader reader) implements Prompt {
    static Person open() {
      try {
        // This provider runs stty, where the others need native code.
        var screen =
            TerminalBuilder.builder()
                .provider(TerminalBuilder.PROP_PROVIDER_EXEC)
                .dumb(true)
                .encoding(UTF_8)
                .build();
        return new Person(
            LineReaderBuilder.builder()
                .terminal(screen)
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .option(LineReader.Option.HISTORY_IGNORE_SPACE, false)
                .variable(LineReader.DISABLE_COMPLETION, true)
                .option(LineReader.Option.INSERT_TAB, true)
                .build());
      } catch (IOException e) {
        throw new IllegalStateException("cannot open the terminal", e);
      }
    }

    @Override
    public @Nullable String readLine(String prompt) {
      try {
        return reader.readLine(prompt);
      } catch (UserInterruptException e) {
        throw new CancellationException();
      } catch (EndOfFileException e) {
        return null;
      }
    }

    @Override
    public void greet(String greeting) {
      reader.printAbove(greeting);
    }

    @Override
    public void onInterrupt(Runnable action) {
      reader.getTerminal().handle(Signal.INT, signal -> action.run());
    }

    @Override
    public void close() {
      try {
        reader.getTerminal().close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
