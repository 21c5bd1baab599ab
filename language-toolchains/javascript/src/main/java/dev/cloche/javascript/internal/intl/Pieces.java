package dev.cloche.javascript.internal.intl;

import com.ibm.icu.text.FormattedValue;
import java.text.AttributedCharacterIterator;
import java.util.ArrayList;
import java.util.List;

/** What {@code formatToParts} is made from. */
final class Pieces {
  private Pieces() {}

  static Object textOrPieces(FormattedValue value, boolean wantsPieces) {
    return wantsPieces ? of(value.toCharacterIterator()) : value.toString();
  }

  /** Each run of a text, as a list of that text and the names of the ICU fields that cover it. */
  static List<List<String>> of(AttributedCharacterIterator text) {
    List<List<String>> pieces = new ArrayList<>();
    text.first();
    while (text.getIndex() < text.getEndIndex()) {
      List<String> piece = new ArrayList<>();
      text.getAttributes().forEach((field, value) -> piece.add(nameOf(field, value)));
      var characters = new StringBuilder();
      for (int end = text.getRunLimit(); text.getIndex() < end; text.next()) {
        characters.append(text.current());
      }
      piece.add(0, characters.toString());
      pieces.add(piece);
    }
    return pieces;
  }

  /**
   * A field tells its name only in its text, as {@code Type(name)}. A span's value says which it
   * is.
   */
  private static String nameOf(Object field, Object value) {
    String text = field.toString();
    String name = text.substring(text.indexOf('(') + 1, text.length() - 1);
    return name.endsWith("-span") ? "span " + value : name;
  }
}
