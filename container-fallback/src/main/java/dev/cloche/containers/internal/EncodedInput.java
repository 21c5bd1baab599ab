package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Base64;
import java.util.Enumeration;

/** Standard input in the form that run.sh takes: lines of base64, and then an empty one. */
@SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else.
final class EncodedInput implements Enumeration<InputStream> {
  /** A multiple of three, so that only the last line is padded. */
  private static final int LINE_BYTES = 3 * 4096;

  private final InputStream source;
  private boolean hasBegun;
  private boolean hasEnded;

  private EncodedInput(InputStream source) {
    this.source = source;
  }

  /** Nothing is read until the engine asks, on a thread of its own. */
  static InputStream of(InputStream source) {
    return new SequenceInputStream(new EncodedInput(source));
  }

  @Override
  public boolean hasMoreElements() {
    return !hasEnded;
  }

  @Override
  public InputStream nextElement() {
    if (!hasBegun) {
      hasBegun = true;
      return InputStream.nullInputStream();
    }
    byte[] bytes;
    try {
      bytes = source.readNBytes(LINE_BYTES);
    } catch (IOException e) {
      bytes = new byte[0];
    }
    hasEnded = bytes.length == 0;
    // BusyBox's sed reads a line ahead.
    String line = hasEnded ? "\n\n" : Base64.getEncoder().encodeToString(bytes) + "\n";
    return new ByteArrayInputStream(line.getBytes(UTF_8));
  }
}
