package dev.cloche.checks;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CheckReturnValue;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String RUNTIME = "runtime";
  private static final List<String> LANGUAGE = List.of("compiler", "services", "wasi");

  /** What each module may use besides the runtime, by the package under {@code dev.cloche}. */
  private static final Map<String, List<String>> MAY_USE =
      Map.ofEntries(
          Map.entry("compiler", List.of()),
          Map.entry("wasi", List.of()),
          Map.entry("services", List.of()),
          Map.entry("javascript", LANGUAGE),
          Map.entry("python", LANGUAGE),
          Map.entry("wasm", LANGUAGE),
          Map.entry("bindings", List.of()),
          Map.entry("containers", List.of()),
          Map.entry("kubernetes", List.of("containers")),
          Map.entry("server", List.of("bindings", "containers", "kubernetes")),
          Map.entry("examples", List.of("bindings", "containers")));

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

  @Test
  void aDroppedCopyIsCaught() {
    assertThat(
            api()
                .filter(type -> !type.getSimpleName().equals("Builder"))
                .flatMap(type -> type.getMethods().stream())
                .filter(
                    method ->
                        method.getModifiers().equals(Set.of(JavaModifier.PUBLIC))
                            && method.getRawReturnType().equals(method.getOwner()))
                .filter(
                    method ->
                        !method.isAnnotatedWith(CheckReturnValue.class)
                            && !method.getOwner().isAnnotatedWith(CheckReturnValue.class))
                .map(method -> method.getOwner().getSimpleName() + "." + method.getName()))
        .isEmpty();
  }

  private static Stream<JavaClass> api() {
    return CLASSES.stream()
        .filter(type -> !isHidden(type) && type.getModifiers().contains(JavaModifier.PUBLIC));
  }
}
