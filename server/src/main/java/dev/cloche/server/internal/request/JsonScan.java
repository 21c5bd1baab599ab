package dev.cloche.server.internal.request;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.cloche.spi.call.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;

/** Looks through a caller's JSON before anything is built from it. */
public final class JsonScan {
  /** Reading a number takes more than linear time. */
  public static final int MAX_DIGITS = 100_000;

  /** Room for a tag around each level of a value, which has its own limit. */
  private static final int MAX_DEPTH = 2 * Value.MAX_DEPTH;

  private static final int HEAP_PER_TOKEN = 64;
  private static final Set<String> NUMBER_TAGS = Set.of("$integer", "$decimal");

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH + 1)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private JsonScan() {}

  /** Returns the heap that its objects will take, beyond that of its text. */
  public static long heapBytesOf(String json) {
    long tokens = 0;
    try (JsonParser parser = FACTORY.createParser(json)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        tokens++;
        if (parser.getParsingContext().getNestingDepth() > MAX_DEPTH) {
          throw new Problem(400, "The body nests more than " + Value.MAX_DEPTH + " levels deep.");
        }
        boolean isNumber =
            token.isNumeric()
                || (token == JsonToken.VALUE_STRING
                    && NUMBER_TAGS.contains(String.valueOf(parser.currentName())));
        if (isNumber && parser.getTextLength() > MAX_DIGITS) {
          throw new Problem(400, "The body has a number of more than " + MAX_DIGITS + " digits.");
        }
      }
      return HEAP_PER_TOKEN * tokens;
    } catch (JsonProcessingException e) {
      var at = e.getLocation();
      String place =
          at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
      throw new Problem(400, "The body is not valid JSON" + place + ": " + e.getOriginalMessage());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
