package dev.cloche.javascript.internal.intl;

import static java.util.Objects.requireNonNull;

import com.ibm.icu.text.NumberingSystem;
import com.ibm.icu.util.Calendar;
import com.ibm.icu.util.Currency;
import com.ibm.icu.util.IllformedLocaleException;
import com.ibm.icu.util.TimeZone;
import com.ibm.icu.util.ULocale;
import dev.cloche.services.spi.Service;
import dev.cloche.services.spi.Zone;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Language tags: their canonical forms, and the locales that serve them. */
final class Locales {
  static final Map<String, Service> SERVICES =
      Map.of(
          "canonicalTag", (arguments, host) -> canonical(arguments.text(0)).toLanguageTag(),
          "likelyTag",
              (arguments, host) ->
                  (arguments.flag(1)
                          ? ULocale.addLikelySubtags(canonical(arguments.text(0)))
                          : ULocale.minimizeSubtags(canonical(arguments.text(0))))
                      .toLanguageTag(),
          "servingTag",
              (arguments, host) ->
                  serving(canonical(arguments.text(0))).map(ULocale::toLanguageTag).orElse(null),
          "localeFacts", (arguments, host) -> factsOf(of(arguments.text(0))),
          "supportedValues",
              (arguments, host) -> supportedValues(arguments.text(0)).sorted().distinct().toList());

  private static final int MAX_TAG_CHARS = 200;
  private static final Set<String> AVAILABLE =
      Stream.of(ULocale.getAvailableLocalesByType(ULocale.AvailableType.WITH_LEGACY_ALIASES))
          .flatMap(Collection::stream)
          .map(ULocale::getBaseName)
          .collect(Collectors.toUnmodifiableSet());
  private static final List<String> CALENDARS =
      List.of(
          "buddhist",
          "chinese",
          "coptic",
          "dangi",
          "ethioaa",
          "ethiopic",
          "gregory",
          "hebrew",
          "indian",
          "islamic",
          "islamic-civil",
          "islamic-tbla",
          "islamic-umalqura",
          "iso8601",
          "japanese",
          "persian",
          "roc");
  private static final List<String> COLLATIONS =
      List.of(
          "compat", "dict", "emoji", "eor", "phonebk", "pinyin", "search", "stroke", "trad",
          "unihan", "zhuyin");

  /** The values that each keyword may have. Any other is ignored, as the standard has it. */
  private static final Map<String, List<String>> KEYWORDS =
      Map.of(
          "ca",
          CALENDARS,
          "co",
          COLLATIONS,
          "nu",
          List.of(NumberingSystem.getAvailableNames()).stream()
              .filter(name -> !NumberingSystem.getInstanceByName(name).isAlgorithmic())
              .toList(),
          "hc",
          List.of("h11", "h12", "h23", "h24"),
          "kn",
          List.of("", "true", "false"),
          "kf",
          List.of("upper", "lower", "false"),
          "ks",
          List.of("level1", "level2", "level3"),
          "kc",
          List.of("", "true"),
          "ka",
          List.of("shifted", "noignore"));

  private Locales() {}

  /** The locale that serves a tag, or else the default, which is the same on every host. */
  static ULocale of(String tag) {
    return serving(canonical(tag)).orElse(ULocale.US);
  }

  private static ULocale canonical(String tag) {
    try {
      if (!tag.isEmpty() && tag.length() <= MAX_TAG_CHARS && !tag.contains("_")) {
        ULocale locale = new ULocale.Builder().setLanguageTag(tag).build();
        if (locale.getLanguage().length() != 4) {
          return ULocale.createCanonical(locale);
        }
      }
    } catch (IllformedLocaleException e) {
      throw new IllegalArgumentException("Incorrect locale information provided", e);
    }
    throw new IllegalArgumentException("Incorrect locale information provided");
  }

  private static Optional<ULocale> serving(ULocale wanted) {
    ULocale base = new ULocale(wanted.getBaseName());
    while (!base.getLanguage().isEmpty() && !AVAILABLE.contains(base.getBaseName())) {
      base = base.getFallback();
    }
    if (base.getLanguage().isEmpty()) {
      return Optional.empty();
    }
    var builder = new ULocale.Builder().setLocale(base);
    KEYWORDS.forEach(
        (key, values) -> {
          String value = wanted.getUnicodeLocaleType(key);
          if (value != null && values.contains(value)) {
            builder.setUnicodeLocaleKeyword(key, value);
          }
        });
    return Optional.of(builder.build());
  }

  private static Map<String, Object> factsOf(ULocale locale) {
    Calendar calendar = Calendar.getInstance(TimeZone.GMT_ZONE, locale);
    Calendar.WeekData week = calendar.getWeekData();
    return Map.of(
        "calendar",
        ULocale.toUnicodeLocaleType("ca", calendar.getType()),
        "numberingSystem",
        NumberingSystem.getInstance(locale).getName(),
        "direction",
        locale.isRightToLeft() ? "rtl" : "ltr",
        "weekInfo",
        Map.of(
            "firstDay",
            fromMonday(week.firstDayOfWeek),
            "minimalDays",
            week.minimalDaysInFirstWeek,
            "weekend",
            IntStream.of(week.weekendOnset, week.weekendCease)
                .map(Locales::fromMonday)
                .distinct()
                .sorted()
                .boxed()
                .toList()));
  }

  private static int fromMonday(int dayFromSunday) {
    return (dayFromSunday + 5) % 7 + 1;
  }

  private static Stream<String> supportedValues(String key) {
    return switch (key) {
      case "calendar" -> CALENDARS.stream();
      case "collation" -> COLLATIONS.stream().filter(name -> !name.equals("search"));
      case "currency" -> Currency.getAvailableCurrencies().stream().map(Currency::getCurrencyCode);
      case "numberingSystem" -> requireNonNull(KEYWORDS.get("nu")).stream();
      case "timeZone" ->
          Zone.names().stream()
              .filter(
                  name ->
                      name.matches(
                          "(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific)/.+"));
      default -> throw new IllegalArgumentException("Invalid key : " + key);
    };
  }
}
