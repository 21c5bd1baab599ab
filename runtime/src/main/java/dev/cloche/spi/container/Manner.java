package dev.cloche.spi.container;

/**
 * How a {@link Task} runs.
 *
 * @param directory where it starts: absolute, relative to {@code /work}, or empty for the default
 * @param interpreter which of its language's interpreters runs a cell
 */
public record Manner(Kind kind, String directory, String interpreter) {
  /** As a job that has a container to itself runs. */
  public static final Manner PLAIN = new Manner(Kind.COMMAND, "", "");

  /** The kinds of task. */
  public enum Kind {
    /** A process that is waited for. */
    COMMAND("exec"),
    /** Code for its language's interpreter, which lasts. */
    CELL("cell"),
    /** A process that nobody need wait for. */
    BACKGROUND("start"),
    /** One whose standard input stays open. */
    INTERACTIVE("start"),
    /** A shell in a terminal. Its arguments are the columns and the rows. */
    TERMINAL("terminal"),
    /** No process, but the one that another JVM has started. Its code is that one's id. */
    FOLLOWER("follow");

    private final String action;

    Kind(String action) {
      this.action = action;
    }

    /** What its audit record calls it. */
    public String action() {
      return action;
    }

    /** Whether it has no timeout. */
    public boolean isBackground() {
      return this != COMMAND && this != CELL;
    }
  }
}
