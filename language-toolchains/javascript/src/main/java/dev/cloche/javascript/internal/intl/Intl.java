package dev.cloche.javascript.internal.intl;

import com.ibm.icu.util.ICUException;
import com.ibm.icu.util.IllformedLocaleException;
import dev.cloche.services.spi.Service;
import java.util.HashMap;
import java.util.Map;
import java.util.MissingResourceException;

/** One guest's formatters. */
public final class Intl {
  private final Formatters formatters = new Formatters();
  private final Texts texts = new Texts(formatters);

  /** What the scripts in parts/intl ask for, by name. */
  public Map<String, Service> services() {
    Map<String, Service> all = new HashMap<>(Locales.SERVICES);
    all.putAll(new Numbers(formatters).services());
    all.putAll(new Dates(formatters).services());
    all.putAll(texts.services());
    all.replaceAll((name, service) -> guarded(service));
    return all;
  }

  /** Compares two texts. The locale's keywords hold the options. */
  public int compare(String locale, String first, String second) {
    return texts.compare(locale, first, second);
  }

  /** ICU has exceptions of many kinds for what it cannot do, and all are the request's fault. */
  private static Service guarded(Service service) {
    return (arguments, host) -> {
      host.payForBytes(Formatters.WORK_IN_BYTES);
      try {
        return service.answer(arguments, host);
      } catch (ICUException
          | IllformedLocaleException
          | MissingResourceException
          | UnsupportedOperationException
          | ArithmeticException
          | IndexOutOfBoundsException e) {
        throw new IllegalArgumentException(
            "These options cannot be used together, or with this value.", e);
      }
    };
  }
}
