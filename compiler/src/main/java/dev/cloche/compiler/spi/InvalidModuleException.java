package dev.cloche.compiler.spi;

/** A module is malformed or invalid, uses a feature that Cloche lacks, or is past a limit. */
public final class InvalidModuleException extends RuntimeException {
  /** Takes a message that names the cause. */
  public InvalidModuleException(String message) {
    super(message);
  }

  /** Takes a message that names the cause, and the parser's own complaint. */
  public InvalidModuleException(String message, Throwable cause) {
    super(message, cause);
  }
}
