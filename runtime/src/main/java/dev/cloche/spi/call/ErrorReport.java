package dev.cloche.spi.call;

import dev.cloche.GuestError;
import dev.cloche.Limits;
import dev.cloche.spi.support.ValueException;
import java.util.Map;

/** Reads the report that a language's prelude makes of an uncaught error. */
public final class ErrorReport {
  /** Preludes cut messages and stacks short, so only a tampered one comes near this. */
  public static final Limits BOUND = Limits.defaults().valueBytes(256 * 1024);

  private ErrorReport() {}

  /**
   * Reads a JSON object within {@link #BOUND}, with {@code name} and {@code message}, and maybe
   * {@code line} and {@code stack}.
   */
  public static GuestError read(Value value) {
    if (!(value.toJava() instanceof Map<?, ?> report)) {
      throw new ValueException("an error report must be an object");
    }
    return new GuestError(
        report.get("name") instanceof String name ? name : "Error",
        report.get("message") instanceof String message ? message : "",
        report.get("line") instanceof Integer line ? line : null,
        report.get("stack") instanceof String stack ? stack : null,
        null);
  }
}
