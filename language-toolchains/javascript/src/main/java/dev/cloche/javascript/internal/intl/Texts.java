package dev.cloche.javascript.internal.intl;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.text.Collator;
import com.ibm.icu.text.DisplayContext;
import com.ibm.icu.text.ListFormatter;
import com.ibm.icu.text.LocaleDisplayNames;
import com.ibm.icu.util.Currency;
import com.ibm.icu.util.ULocale;
import dev.cloche.services.spi.Arguments;
import dev.cloche.services.spi.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sorting, case, lists, names and the boundaries of words. */
record Texts(Formatters formatters) {
  /** ICU cannot be stopped, and a run of combining marks takes it the square of its length. */
  private static final int MAX_CHARS = 16 * 1024;

  private static final int MAX_ITEMS = 10_000;
  private static final Pattern CODE = Pattern.compile("[A-Za-z0-9-]{1,60}");

  Map<String, Service> services() {
    return Map.of(
        "changeCase",
            (arguments, host) ->
                arguments.flag(2)
                    ? UCharacter.toUpperCase(
                        Locales.of(arguments.text(0)), bounded(arguments.text(1)))
                    : UCharacter.toLowerCase(
                        Locales.of(arguments.text(0)), bounded(arguments.text(1))),
        "list", (arguments, host) -> list(arguments),
        "displayName", (arguments, host) -> displayName(arguments),
        "boundaries", (arguments, host) -> boundaries(arguments));
  }

  /** The guest has decomposed both texts. */
  int compare(String locale, String first, String second) {
    return formatters
        .get(Collator.class, () -> Collator.getInstance(Locales.of(locale)), locale)
        .compare(first, second);
  }

  private static Object list(Arguments arguments) {
    List<?> items = arguments.list(3).values();
    if (items.size() > MAX_ITEMS) {
      throw new IllegalArgumentException("A list may have at most " + MAX_ITEMS + " items.");
    }
    var format =
        ListFormatter.getInstance(
            Locales.of(arguments.text(0)),
            ListFormatter.Type.valueOf(arguments.text(1)),
            ListFormatter.Width.valueOf(arguments.text(2)));
    return Pieces.textOrPieces(
        format.formatToValue(
            IntStream.range(0, items.size()).mapToObj(arguments.list(3)::text).toList()),
        arguments.flag(4));
  }

  private static @Nullable String displayName(Arguments arguments) {
    ULocale locale = Locales.of(arguments.text(0));
    String code = Formatters.checked(arguments.text(2), CODE);
    boolean isLong = arguments.flag(3);
    var names =
        LocaleDisplayNames.getInstance(
            locale,
            isLong ? DisplayContext.LENGTH_FULL : DisplayContext.LENGTH_SHORT,
            arguments.flag(4) ? DisplayContext.DIALECT_NAMES : DisplayContext.STANDARD_NAMES,
            DisplayContext.NO_SUBSTITUTE);
    return switch (arguments.text(1)) {
      case "language" -> names.localeDisplayName(ULocale.forLanguageTag(code));
      case "region" -> names.regionDisplayName(code);
      case "script" -> names.scriptDisplayName(code);
      case "calendar" -> names.keyValueDisplayName("calendar", ULocale.toLegacyType("ca", code));
      case "currency" ->
          Currency.getInstance(code)
              .getName(locale, isLong ? Currency.LONG_NAME : Currency.SYMBOL_NAME, null);
      default -> null;
    };
  }

  /** Where each segment ends. The end of a word is negated. */
  private List<Integer> boundaries(Arguments arguments) {
    String tag = arguments.text(0);
    String granularity = arguments.text(1);
    BreakIterator breaks =
        formatters.get(
            BreakIterator.class,
            () ->
                switch (granularity) {
                  case "word" -> BreakIterator.getWordInstance(Locales.of(tag));
                  case "sentence" -> BreakIterator.getSentenceInstance(Locales.of(tag));
                  default -> BreakIterator.getCharacterInstance(Locales.of(tag));
                },
            tag,
            granularity);
    breaks.setText(bounded(arguments.text(2)));
    List<Integer> ends = new ArrayList<>();
    for (int end = breaks.next(); end != BreakIterator.DONE; end = breaks.next()) {
      ends.add(
          granularity.equals("word") && breaks.getRuleStatus() >= BreakIterator.WORD_NONE_LIMIT
              ? -end
              : end);
    }
    return ends;
  }

  private static String bounded(String text) {
    if (text.length() > MAX_CHARS) {
      throw new IllegalArgumentException("The text is longer than " + MAX_CHARS + " characters.");
    }
    return text;
  }
}
