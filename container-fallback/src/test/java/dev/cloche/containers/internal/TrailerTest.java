package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TrailerTest {
  @Test
  void outputIsWholeHoweverItIsSplitAndWhateverOfTheTrailerItHas() {
    var random = new Random(3);
    for (int round = 0; round < 2000; round++) {
      var trailer = new Trailer();
      String mark = "\u00ff" + trailer.printing().replaceFirst(".*?377([^%]*)%.*", "$1");
      String before = "a" + (mark + "04").substring(0, random.nextInt(mark.length() + 3));
      String after = mark.substring(0, random.nextInt(3));
      byte[] stream = (before + mark + "042" + after).getBytes(ISO_8859_1);
      Trailer.Finder finder = trailer.finder();
      var output = new StringBuilder();

      for (int at = 0, length; at < stream.length; at += length) {
        length = 1 + random.nextInt(stream.length - at);
        output.append(ISO_8859_1.decode(finder.filter(ByteBuffer.wrap(stream, at, length))));
      }

      assertThat(output.append(ISO_8859_1.decode(finder.rest())).toString())
          .isEqualTo(before + after);
      assertThat(finder.code()).hasValue(42);
    }
  }
}
