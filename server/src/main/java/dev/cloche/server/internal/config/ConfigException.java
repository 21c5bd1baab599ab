package dev.cloche.server.internal.config;

/** A configuration cannot be used. The message names the place, and shows no secret. */
public final class ConfigException extends RuntimeException {
  /** There is never a cause, as a library's message may quote the file. */
  ConfigException(String message) {
    super(message);
  }
}
