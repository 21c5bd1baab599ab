package dev.cloche.spi.call;

import org.jspecify.annotations.Nullable;

/**
 * What a job runs.
 *
 * @param code source text, unless the language is binary
 * @param module the bytes of a binary language's program. Nothing writes to them
 * @param function the function to call with the input as its arguments, in place of the program
 * @param scriptPath where in the working directory the code is taken to be, for {@link Mode#SCRIPT}
 */
@SuppressWarnings("ArrayRecordComponent")
public record Program(
    Mode mode,
    String code,
    byte[] module,
    @Nullable String function,
    Value input,
    String scriptPath) {
  /** What to do. A binary language knows only the first two. */
  public enum Mode {
    /** Runs the code as a whole program. */
    RUN,
    /** Compiles the code, and runs none of it. */
    CHECK,
    /** Runs the code as a file, for its effects alone. */
    SCRIPT,
    /** Runs the code as one of a session's calls, whose declarations last. */
    CELL,
    /** As {@link #CELL}, for functions to be called later. There is no value. */
    LOAD,
    /** Calls a function that was loaded. */
    CALL,
    /** Calls such a function on each of a batch's rows. */
    BATCH
  }

  /** The function's name if there is one, or else the code. */
  public String subject() {
    return function == null ? code : function;
  }
}
