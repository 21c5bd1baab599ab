package dev.cloche.spi.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Reads the files that Cloche's own jars carry. */
public final class Resources {
  private Resources() {}

  /** Reads a file that is known to be in the same jar as {@code neighbour}. */
  public static byte[] bytes(Class<?> neighbour, String path) {
    try (InputStream in = requireNonNull(neighbour.getResourceAsStream(path), path)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** As {@link #bytes}, for UTF-8 text. */
  public static String text(Class<?> neighbour, String path) {
    return new String(bytes(neighbour, path), UTF_8);
  }
}
