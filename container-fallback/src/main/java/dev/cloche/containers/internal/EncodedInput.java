package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/**
 * A stream in the form that the scripts take, since not every client can pass an end of input on:
 * lines of base64, and then an empty one.
 */
@SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else.
final class EncodedInput implements Enumeration<InputStream> {
  /** A multiple of three, so that only the last line is padded. */
  private static final int LINE_BYTES = 3 * 4096;

  private final InputStream source;
  private boolean hasBegun;
  private boolean hasEnded;
  private volatile long byteCount;
  private volatile @Nullable RuntimeException failure;

  EncodedInput(InputStream source) {
    this.source = source;
  }

  /** Nothing is read until the engine asks, on a thread of its own. */
  InputStream open() {
    return new SequenceInputStream(this);
  }

  /** How much the source had, or else why it broke off. */
  long wholeLength() {
    RuntimeException cause = failure;
    if (cause != null) {
      throw cause;
    }
    return byteCount;
  }

  @Override
  public boolean hasMoreElements() {
    return !hasEnded;
  }

  @Override
  @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes it.
  public InputStream nextElement() {
    if (!hasBegun) {
      hasBegun = true;
      return InputStream.nullInputStream();
    }
    byte[] bytes = {};
    try {
      bytes = source.readNBytes(LINE_BYTES);
    } catch (IOException e) {
      failure = new UncheckedIOException(e);
    } catch (RuntimeException e) {
      failure = e;
    }
    byteCount += bytes.length;
    hasEnded = bytes.length == 0;
    // BusyBox's sed reads a line ahead.
    String line = hasEnded ? "\n\n" : Base64.getEncoder().encodeToString(bytes) + "\n";
    return new ByteArrayInputStream(line.getBytes(UTF_8));
  }
}
