package dev.cloche.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.util.function.Consumer;

/** Where one of a guest's streams goes as it is written. */
public interface OutputListener {
  /** Consumes new output. What it leaves in the buffer is offered again, with more after it. */
  void take(ByteBuffer fresh, boolean atEnd) throws IOException;

  /** Passes on whole characters. */
  static OutputListener ofText(Consumer<String> listener) {
    requireNonNull(listener, "listener");
    return (fresh, atEnd) -> {
      String text = wholeCharactersOf(fresh, atEnd);
      if (!text.isEmpty()) {
        listener.accept(text);
      }
    };
  }

  /** Leaves an unfinished character in the buffer, unless that is the end. */
  static String wholeCharactersOf(ByteBuffer fresh, boolean atEnd) {
    var text = CharBuffer.allocate(fresh.remaining());
    UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).decode(fresh, text, atEnd);
    return text.flip().toString();
  }

  /** Passes on the exact bytes. */
  static OutputListener ofBytes(OutputStream stream) {
    requireNonNull(stream, "stream");
    return (fresh, atEnd) -> {
      byte[] bytes = new byte[fresh.remaining()];
      fresh.get(bytes);
      stream.write(bytes, 0, bytes.length);
      stream.flush();
    };
  }
}
