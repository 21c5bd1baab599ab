package dev.cloche.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.config.Options;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.output.OutputFilter;
import japicmp.output.stdout.StdoutOutputGenerator;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares the API with the last release's, which it compiles from that commit's source. */
class CompatibilityTest {
  private static final String RELEASE = System.getProperty("cloche.release");
  private static final Pattern UNSTABLE = Pattern.compile("/(internal|spi)/|-info\\.java$");

  @TempDir Path folder;

  @Test
  void whatWasWrittenAgainstTheReleaseStillCompilesAndLinks() throws IOException {
    assumeTrue(
        Files.exists(Command.ROOT.resolve(".git")) || System.getenv("CI") != null,
        "the release is a commit, and this is no git checkout");
    Path sources = Files.createDirectory(folder.resolve("sources"));
    // Every module's source lands in one tree.
    Command.shell(
            Command.ROOT,
            """
            set -o pipefail
            for tree in $(git ls-tree -rd --name-only %1$s | grep '/src/main/java/dev$' | grep -Ev '^(bench|examples)/'); do
              git archive --prefix=dev/ %1$s:$tree | tar -x -C '%2$s'
            done"""
                .formatted(RELEASE, sources))
        .succeeded();
    Path released = compileApi(sources);
    assertThat(released.resolve("dev/cloche/Sandbox.class")).exists();
    assertThat(released.resolve("dev/cloche/containers/Containers.class")).exists();

    assertThat(breaks(released, List.of(Command.CLASS_PATH.split(File.pathSeparator)))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          public interface Api { java.util.List<String> names(); default void more() {} } | false
          public interface Api { java.util.List<String> names(); void more(); }           | true
          public interface Api { java.util.List<Integer> names(); }                       | true
          public interface Api { java.util.Collection<String> names(); }                  | true
          public interface Api {}                                                         | true
          interface Api { java.util.List<String> names(); }                               | true
          """)
  void theComparisonTellsABreakFromAnAddition(String changed, boolean isBreak) throws IOException {
    Path before = compiled("public interface Api { java.util.List<String> names(); }");
    assertThat(!breaks(before, List.of(compiled(changed).toString())).isEmpty()).isEqualTo(isBreak);
  }

  @Test
  void onlyAConstructorThatUsersCanCallCounts() throws IOException {
    Path before = compiled("public class Api { public Api(int a) {} Api(long b) {} }");

    assertThat(
            breaks(
                before, List.of(compiled("public class Api { public Api(int a) {} }").toString())))
        .isEmpty();
    assertThat(breaks(before, List.of(compiled("public class Api { Api(long b) {} }").toString())))
        .isNotEmpty();
  }

  private Path compiled(String type) throws IOException {
    Path sources = Files.createTempDirectory(folder, "sources");
    Files.writeString(
        Files.createDirectories(sources.resolve("dev/cloche")).resolve("Api.java"),
        "package dev.cloche; " + type);
    return compileApi(sources);
  }

  private Path compileApi(Path sources) throws IOException {
    Path classes = Files.createTempDirectory(folder, "classes");
    List<String> arguments =
        new ArrayList<>(
            List.of(
                Command.JAVA + "c",
                "--release",
                "17",
                "-encoding",
                "UTF-8",
                "-proc:none",
                "-implicit:none",
                "-Xprefer:source"));
    arguments.addAll(
        List.of(
            "-cp",
            Command.CLASS_PATH,
            "-sourcepath",
            sources.toString(),
            "-d",
            classes.toString()));
    try (Stream<Path> files = Files.walk(sources)) {
      files
          .filter(Files::isRegularFile)
          .map(file -> sources.relativize(file).toString())
          .filter(UNSTABLE.asPredicate().negate())
          .forEach(arguments::add);
    }
    Command.run(sources, arguments).succeeded();
    return classes;
  }

  /** Describes each released class that has changed in a way that its users could notice. */
  private String breaks(Path released, List<String> classPath) throws IOException {
    var settings = new JarArchiveComparatorOptions();
    settings.setAccessModifier(AccessModifier.PROTECTED);
    // The runtime's copy of a schema validator extends a library that is optional, and absent.
    settings
        .getIgnoreMissingClasses()
        .setIgnoreMissingClassRegularExpression(List.of(Pattern.compile("org\\.jcodings\\..*")));
    settings.getClassPathEntries().addAll(List.of(Command.CLASS_PATH.split(File.pathSeparator)));
    List<JApiCmpArchive> current = new ArrayList<>();
    for (String entry : classPath) {
      if (Files.isDirectory(Path.of(entry)) || entry.matches(".*cloche-[^/]*\\.jar")) {
        current.add(archiveOf(Path.of(entry)));
      }
    }
    List<JApiClass> classes =
        new JarArchiveComparator(settings).compare(List.of(archiveOf(released)), current);
    Options report = Options.newDefault();
    report.setOutputOnlyModifications(true);
    report.setAccessModifier(AccessModifier.PROTECTED);
    // The comparison itself also counts constructors that no user can call.
    new OutputFilter(report).filter(classes);
    List<JApiClass> broken =
        classes.stream()
            .filter(type -> type.getOldClass().isPresent())
            .filter(type -> !type.isBinaryCompatible() || !type.isSourceCompatible())
            .collect(Collectors.toList());
    return broken.isEmpty() ? "" : new StdoutOutputGenerator(report, broken).generate();
  }

  private JApiCmpArchive archiveOf(Path classes) throws IOException {
    Path jar = classes;
    if (Files.isDirectory(classes)) {
      jar = Files.createTempDirectory(folder, "jar").resolve("classes.jar");
      Command.run(
              classes,
              List.of(Command.JAVA.replaceFirst("java$", "jar"), "-c0f", jar.toString(), "."))
          .succeeded();
    }
    return new JApiCmpArchive(jar.toFile(), "any");
  }
}
