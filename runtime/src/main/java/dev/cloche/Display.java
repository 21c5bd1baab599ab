package dev.cloche;

import static java.util.Objects.requireNonNull;

import dev.cloche.spi.call.Value;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a program displayed, such as a chart or a table, in one or more media types.
 * Immutable.
 *
 * <pre>{@code
 * byte[] png = result.outputs().get(0).bytes("image/png").orElseThrow();
 * }</pre>
 *
 * <p>All of it comes from the program, so HTML and SVG are not safe to show as they are.
 */
public final class Display {
  private final Value forms;

  Display(Value forms) {
    this.forms = forms;
  }

  /** Returns a new copy of each form by its media type: a string, bytes or, for JSON, any value. */
  @SuppressWarnings("unchecked") // Nothing else is let in.
  public Map<String, @Nullable Object> forms() {
    return (Map<String, @Nullable Object>) requireNonNull(forms.toJava());
  }

  /** Returns a form such as {@code text/plain} or {@code text/html}, if it has that as text. */
  public Optional<String> text(String mediaType) {
    return forms().get(mediaType) instanceof String text ? Optional.of(text) : Optional.empty();
  }

  /** Returns a form such as {@code image/png}, if it has that as bytes. */
  public Optional<byte[]> bytes(String mediaType) {
    return forms().get(mediaType) instanceof byte[] bytes ? Optional.of(bytes) : Optional.empty();
  }

  @Override
  public String toString() {
    return "Display" + forms().keySet();
  }
}
