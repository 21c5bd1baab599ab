package dev.cloche.javascript.internal.intl;

import com.ibm.icu.number.FormattedNumberRange;
import com.ibm.icu.number.LocalizedNumberFormatter;
import com.ibm.icu.number.NumberFormatter;
import com.ibm.icu.number.NumberRangeFormatter;
import com.ibm.icu.number.UnlocalizedNumberFormatter;
import com.ibm.icu.text.PluralRules;
import com.ibm.icu.util.Currency;
import dev.cloche.services.spi.Arguments;
import dev.cloche.services.spi.Service;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Numbers, by ICU's number skeletons, and their plural forms. */
record Numbers(Formatters formatters) {
  /** Leaves out the stems whose work has no bound, such as a scale of 1E999999. */
  private static final Pattern SKELETON =
      Pattern.compile(
          "(?=.{0,500}$)(?:(?:[a-z2-]+|scale/100|currency/[A-Z]{3}|unit/[a-z-]{1,60}|integer-width/\\*0{1,21}|(?:precision-increment/\\d{1,4}(?:\\.\\d{1,100})?|precision-integer|[.@][0#@]{0,100})(?:/[@#]{1,21}[rs])?(?:/w)?)(?: |$))*");

  private static final Pattern DECIMAL =
      Pattern.compile("-?\\d{1,1000}(?:\\.\\d{0,1000})?(?:[eE][-+]?\\d{1,3})?");

  Map<String, Service> services() {
    return Map.of(
        "number",
            (arguments, host) ->
                Pieces.textOrPieces(
                    formatter(arguments).format(numberAt(arguments, 2)), arguments.flag(3)),
        "numberRange",
            (arguments, host) -> Pieces.textOrPieces(range(arguments), arguments.flag(4)),
        "currencyDigits",
            (arguments, host) -> Currency.getInstance(arguments.text(0)).getDefaultFractionDigits(),
        "plural",
            (arguments, host) ->
                rules(arguments, 3).select(formatter(arguments).format(numberAt(arguments, 2))),
        "pluralOfRange", (arguments, host) -> rules(arguments, 4).select(range(arguments)),
        "pluralCategories", (arguments, host) -> List.copyOf(rules(arguments, 1).getKeywords()));
  }

  private LocalizedNumberFormatter formatter(Arguments arguments) {
    String locale = arguments.text(0);
    String skeleton = arguments.text(1);
    return formatters.get(
        LocalizedNumberFormatter.class,
        () -> unlocalized(skeleton).locale(Locales.of(locale)),
        locale,
        skeleton);
  }

  private static FormattedNumberRange range(Arguments arguments) {
    return NumberRangeFormatter.withLocale(Locales.of(arguments.text(0)))
        .numberFormatterBoth(unlocalized(arguments.text(1)))
        .formatRange(numberAt(arguments, 2), numberAt(arguments, 3));
  }

  private static UnlocalizedNumberFormatter unlocalized(String skeleton) {
    return NumberFormatter.forSkeleton(Formatters.checked(skeleton, SKELETON));
  }

  private static PluralRules rules(Arguments arguments, int isOrdinal) {
    return PluralRules.forLocale(
        Locales.of(arguments.text(0)),
        arguments.flag(isOrdinal)
            ? PluralRules.PluralType.ORDINAL
            : PluralRules.PluralType.CARDINAL);
  }

  /** Numbers come as text, which keeps a long one's digits and the sign of zero. */
  private static Number numberAt(Arguments arguments, int index) {
    String text = arguments.text(index);
    return List.of("NaN", "Infinity", "-Infinity", "-0").contains(text)
        ? (Number) Double.valueOf(text)
        : new BigDecimal(Formatters.checked(text, DECIMAL));
  }
}
