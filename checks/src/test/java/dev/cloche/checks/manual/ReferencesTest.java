package dev.cloche.checks.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.checks.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReferencesTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");
  private static final Pattern TEST = Pattern.compile("`(\\w+Test)(?:\\.(\\w+))?`");

  @Test
  void everyLinkLeadsSomewhere() throws IOException {
    for (Path page : Block.pages()) {
      for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        assertThat(target).as("a link of %s", page).exists();
        if (link.group(2) != null) {
          assertThat(
                  Files.readAllLines(target).stream()
                      .filter(line -> line.startsWith("#"))
                      .map(
                          heading ->
                              heading
                                  .toLowerCase(Locale.ROOT)
                                  .replaceAll("^#+ |[^\\w -]", "")
                                  .replace(' ', '-')))
              .as("a link of %s", page)
              .contains(link.group(2));
        }
      }
    }
  }

  @Test
  void everyTestThatTheSecurityPageNamesExists() throws IOException {
    Map<String, String> sources = testSources();
    assertThat(TEST.matcher(Files.readString(Command.ROOT.resolve("SECURITY.md"))).results())
        .isNotEmpty()
        .allSatisfy(
            name ->
                assertThat(sources.get(name.group(1) + ".java"))
                    .as(name.group())
                    .contains(name.group(2) == null ? "class" : "void " + name.group(2) + "("));
  }

  /** By file name. Two modules may have a test of one name. */
  private static Map<String, String> testSources() throws IOException {
    Map<String, String> sources = new HashMap<>();
    try (Stream<Path> files = Files.walk(Command.ROOT)) {
      for (Path file : files.filter(path -> path.toString().endsWith("Test.java")).toList()) {
        sources.merge(file.getFileName().toString(), Files.readString(file), String::concat);
      }
    }
    return sources;
  }
}
