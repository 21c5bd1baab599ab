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
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The languages on the class path, by name and alias. */
public final class Languages {
  private final Map<String, Language> byAnyName = new HashMap<>();
  private final Map<String, Map<String, Language>> byTenant = new HashMap<>();
  private final Set<String> names = new TreeSet<>();
  private final Map<Language, List<Language.Interpreted>> shared = new ConcurrentHashMap<>();

  /** Finds them. */
  public Languages() {
    for (Language language : ServiceLoader.load(Language.class, Language.class.getClassLoader())) {
      add(null, language);
    }
  }

  /** Adds a language for one tenant or, with null, for all, in place of any with the same name. */
  public void add(@Nullable String tenant, Language language) {
    names.add(language.name());
    var visible =
        tenant == null ? byAnyName : byTenant.computeIfAbsent(tenant, unused -> new HashMap<>());
    visible.put(language.name(), language);
    for (String alias : language.aliases()) {
      visible.put(alias, language);
    }
  }

  /** The libraries that a tenant has for a language, which need not be installed. */
  public List<String> librariesOf(String tenant, String name) {
    return names.contains(name) && find(tenant, name) instanceof Language.Interpreted language
        ? language.libraries()
        : List.of();
  }

  /** Their names, in alphabetical order. */
  public List<String> names() {
    return List.copyOf(names);
  }

  /** Finds a language that can keep state between calls. */
  public Language.Interpreted interpreted(String tenant, String name) {
    if (find(tenant, name) instanceof Language.Interpreted language) {
      return language;
    }
    throw new InvalidJobException("language", name + " has no sessions or prepared programs");
  }

  /** A language, and then the others of a tenant's that share its interpreter. */
  public List<Language.Interpreted> sharing(String tenant, Language.Interpreted language) {
    return shared.computeIfAbsent(
        language,
        unused ->
            Stream.concat(
                    Stream.of(language),
                    names.stream()
                        .map(name -> find(tenant, name))
                        .filter(Language.Interpreted.class::isInstance)
                        .map(Language.Interpreted.class::cast)
                        .filter(
                            other ->
                                !other.name().equals(language.name())
                                    && other.sharesInterpreterWith(language)))
                .toList());
  }

  /** Finds a language as a tenant has it, or refuses the job that names it. */
  public Language find(@Nullable String tenant, String name) {
    String key = name.toLowerCase(Locale.ROOT);
    Language language =
        byTenant.getOrDefault(tenant, byAnyName).getOrDefault(key, byAnyName.get(key));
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
