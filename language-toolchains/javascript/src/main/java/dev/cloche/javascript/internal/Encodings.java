package dev.cloche.javascript.internal;

import dev.cloche.services.spi.Arguments;
import dev.cloche.services.spi.Service;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The encodings of {@code TextDecoder} that the prelude does not have itself. */
final class Encodings {
  static final Map<String, Service> SERVICES =
      Map.of(
          "encodingName", (arguments, host) -> nameOf(arguments.text(0)),
          "decodeText", (arguments, host) -> decode(arguments));

  /** The web's names for these mean their supersets. */
  private static final Map<String, String> SUPERSETS =
      Map.of(
          "shift_jis",
          "windows-31j",
          "gb2312",
          "GB18030",
          "gbk",
          "GB18030",
          "euc-kr",
          "x-windows-949",
          "iso-8859-9",
          "windows-1254");

  private Encodings() {}

  private static String nameOf(String label) {
    return Charset.forName(label).name().toLowerCase(Locale.ROOT);
  }

  /**
   * Returns the text, or null if it is malformed and that is fatal; and how many bytes are left
   * over.
   */
  private static List<@Nullable Object> decode(Arguments arguments) {
    String name = nameOf(arguments.text(0));
    ByteBuffer bytes = ByteBuffer.wrap(arguments.bytes(1));
    CodingErrorAction action =
        arguments.flag(2) ? CodingErrorAction.REPORT : CodingErrorAction.REPLACE;
    CharsetDecoder decoder =
        Charset.forName(SUPERSETS.getOrDefault(name, name))
            .newDecoder()
            .onMalformedInput(action)
            .onUnmappableCharacter(action);
    CharBuffer text = CharBuffer.allocate(2 * bytes.remaining());
    boolean isValid = !decoder.decode(bytes, text, !arguments.flag(3)).isError();
    return Arrays.asList(isValid ? text.flip().toString() : null, isValid ? bytes.remaining() : 0);
  }
}
