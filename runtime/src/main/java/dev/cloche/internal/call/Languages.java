package dev.cloche.internal.call;

import dev.cloche.InvalidJobException;
import dev.cloche.spi.language.Language;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;

/** The languages on the class path, by name and alias. */
public final class Languages {
  private final Map<String, Language> byAnyName = new HashMap<>();
  private final Set<String> names = new TreeSet<>();

  /** Finds them. */
  public Languages() {
    for (Language language : ServiceLoader.load(Language.class, Language.class.getClassLoader())) {
      add(language);
    }
  }

  /** Adds a language, in place of any with the same name. */
  public void add(Language language) {
    names.add(language.name());
    byAnyName.put(language.name(), language);
    for (String alias : language.aliases()) {
      byAnyName.put(alias, language);
    }
  }

  /** Their names, in alphabetical order. */
  public List<String> names() {
    return List.copyOf(names);
  }

  /** Finds a language that can keep state between calls. */
  public Language.Interpreted interpreted(String name) {
    if (find(name) instanceof Language.Interpreted language) {
      return language;
    }
    throw new InvalidJobException("language", name + " has no sessions or prepared programs");
  }

  /** Finds a language, or refuses the job that names it. */
  public Language find(String name) {
    Language language = byAnyName.get(name.toLowerCase(Locale.ROOT));
    if (language == null) {
      String installed =
          names.isEmpty()
              ? "No language is installed: add a dependency such as dev.cloche:cloche-javascript."
              : "Use one of: " + String.join(", ", names) + ".";
      throw new InvalidJobException("language", "'" + name + "' is not available. " + installed);
    }
    return language;
  }
}
