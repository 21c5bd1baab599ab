package dev.cloche.javascript.internal.intl;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The few formatters that a guest has used last. ICU's are not safe to share between threads. */
final class Formatters {
  /** A format takes about as long as copying this much. */
  static final int WORK_IN_BYTES = 16 * 1024;

  private static final int MAX_KEPT = 16;

  private final Map<List<Object>, Object> kept = new HashMap<>();

  <T> T get(Class<T> kind, Supplier<T> maker, Object... settings) {
    List<Object> key = List.of(kind, List.of(settings));
    Object formatter = kept.get(key);
    if (formatter == null) {
      formatter = maker.get();
      if (kept.size() == MAX_KEPT) {
        kept.clear();
      }
      kept.put(key, formatter);
    }
    return kind.cast(formatter);
  }

  /** Returns a text that has a form, or refuses it. */
  static String checked(String text, Pattern form) {
    if (!form.matcher(text).matches()) {
      throw new IllegalArgumentException("Incorrect options were provided.");
    }
    return text;
  }
}
