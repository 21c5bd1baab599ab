package dev.cloche.checks;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String RUNTIME = "runtime";
  private static final List<String> LANGUAGE = List.of("compiler", "wasi");

  /** What each module may use besides the runtime, by the package under {@code dev.cloche}. */
  private static final Map<String, List<String>> MAY_USE =
      Map.of(
          "compiler",
          List.of(),
          "wasi",
          List.of(),
          "javascript",
          LANGUAGE,
          "python",
          LANGUAGE,
          "wasm",
          LANGUAGE,
          "bindings",
          List.of(),
          "containers",
          List.of(),
          "server",
          List.of("bindings", "containers"));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(
              location -> !location.contains("/test-classes/") && !location.contains("/image/"))
          .importPackages("dev.cloche");

  private static String moduleOf(JavaClass type) {
    String first = (type.getPackageName() + ".").split("\\.", -1)[2];
    return MAY_USE.containsKey(first) ? first : RUNTIME;
  }

  private static boolean isOurs(JavaClass type) {
    return type.getPackageName().startsWith("dev.cloche");
  }

  private static boolean isHidden(JavaClass type) {
    return type.getPackageName().matches(".*\\.(internal|spi)(\\..*)?");
  }

  private static Stream<Dependency> betweenModules() {
    return CLASSES.stream()
        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
        .filter(
            use ->
                isOurs(use.getTargetClass())
                    && !moduleOf(use.getOriginClass()).equals(moduleOf(use.getTargetClass())));
  }

  @Test
  void everyModuleIsSeen() {
    assertThat(CLASSES.stream().map(ArchitectureTest::moduleOf).distinct())
        .hasSize(MAY_USE.size() + 1);
  }

  @Test
  void everythingPointsAtTheRuntimeAndItAtNothing() {
    assertThat(
            betweenModules()
                .filter(use -> !moduleOf(use.getTargetClass()).equals(RUNTIME))
                .filter(
                    use ->
                        !MAY_USE
                            .getOrDefault(moduleOf(use.getOriginClass()), List.of())
                            .contains(moduleOf(use.getTargetClass()))))
        .isEmpty();
  }

  @Test
  void internalPackagesArePrivateToTheirModule() {
    assertThat(
            betweenModules()
                .filter(use -> use.getTargetClass().getPackageName().contains(".internal")))
        .isEmpty();
  }

  @Test
  void bundledGuestsUseTheCompilerOnlyAsTheyAreBuilt() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.cloche.javascript..", "dev.cloche.python..")
        .and()
        .haveNameNotMatching(".*\\.BuildImages?")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.cloche.compiler..")
        .check(CLASSES);
  }

  @Test
  void theApiShowsNothingUnstable() {
    assertThat(
            api()
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .filter(
                    member ->
                        member.getAllInvolvedRawTypes().stream()
                            .anyMatch(type -> isOurs(type) && isHidden(type))))
        .isEmpty();
  }

  /** A release may add lines to the list, and never take one out. */
  @Test
  void theApiIsWhatHasBeenPromised() throws IOException {
    List<String> actual =
        api()
            .flatMap(type -> declarationsOf(type.reflect()))
            .map(
                line ->
                    line.replace("synchronized ", "")
                        .replace("public ", "")
                        .replaceAll("\\bjava(\\.[a-z]+)+\\.", "")
                        .replace("dev.cloche.", ""))
            .sorted()
            .toList();
    Files.write(Path.of("target/api.txt"), actual);
    assertThat(actual)
        .as("api.txt; target/api.txt has it as it is now")
        .containsExactlyElementsOf(Files.readAllLines(Path.of("api.txt")));
  }

  private static Stream<String> declarationsOf(Class<?> type) {
    return Stream.of(
            Stream.of(
                type.toGenericString()
                    + " < "
                    + type.getGenericSuperclass()
                    + " "
                    + List.of(type.getGenericInterfaces())),
            Stream.of(type.getConstructors()).map(Constructor::toGenericString),
            Stream.of(type.getMethods())
                .filter(method -> method.getDeclaringClass() == type && !method.isBridge())
                .map(Method::toGenericString),
            Stream.of(type.getFields()).map(Field::toGenericString))
        .flatMap(lines -> lines)
        .map(line -> type.getSimpleName() + ": " + line.replace(type.getName() + ".", ""));
  }

  private static Stream<JavaClass> api() {
    return CLASSES.stream()
        .filter(type -> !isHidden(type) && type.getModifiers().contains(JavaModifier.PUBLIC));
  }
}
