package dev.cloche.checks;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.cloche.Sandbox;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The direction of the runtime's packages, as docs/internals/architecture.md draws it. */
class RuntimeLayersTest {
  private static final String API = "dev.cloche";

  /** From the top. A package may use only those on later lines. */
  private static final List<List<String>> LAYERS =
      """
      internal.startup
      internal.pipeline
      internal.session
      internal.storage
      internal.isolate internal.container
      internal.call internal.registry
      internal.job
      internal.binding
      internal.schedule internal.memory internal.schema
      spi.language spi.container spi.store
      spi.wasm
      spi.call
      internal.value
      spi.support"""
          .lines()
          .map(line -> List.of(line.split(" ", -1)))
          .toList();

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importUrl(Sandbox.class.getProtectionDomain().getCodeSource().getLocation());

  private static int depthOf(JavaClass type) {
    for (int depth = 0; depth < LAYERS.size(); depth++) {
      if (LAYERS.get(depth).contains(type.getPackageName().replace(API + ".", ""))) {
        return depth;
      }
    }
    throw new AssertionError(type.getPackageName() + " has no place among the layers");
  }

  private static boolean isInside(JavaClass type) {
    return type.getPackageName().startsWith(API + ".");
  }

  private static Stream<Dependency> usesFromInside() {
    return CLASSES.stream()
        .filter(RuntimeLayersTest::isInside)
        .flatMap(type -> type.getDirectDependenciesFromSelf().stream());
  }

  @Test
  void aPackageUsesOnlyThoseBelowIt() {
    assertThat(usesFromInside().filter(use -> isInside(use.getTargetClass())))
        .isNotEmpty()
        .filteredOn(
            use ->
                !use.getOriginClass()
                    .getPackageName()
                    .equals(use.getTargetClass().getPackageName()))
        .filteredOn(use -> depthOf(use.getOriginClass()) >= depthOf(use.getTargetClass()))
        .isEmpty();
  }

  /** So the API's package is two layers: wiring above all the rest, and plain words below it. */
  @Test
  void theInsideUsesNoPartOfTheApiThatLeadsBackInside() {
    assertThat(
            usesFromInside()
                .map(Dependency::getTargetClass)
                .distinct()
                .filter(type -> type.getPackageName().equals(API)))
        .isNotEmpty()
        .filteredOn(
            type ->
                type.getDirectDependenciesFromSelf().stream()
                    .map(Dependency::getTargetClass)
                    .anyMatch(RuntimeLayersTest::isWiring))
        .isEmpty();
  }

  private static boolean isWiring(JavaClass type) {
    return isInside(type)
        || (type.getPackageName().equals(API)
            && type.getTransitiveDependenciesFromSelf().stream()
                .anyMatch(use -> isInside(use.getTargetClass())));
  }

  @Test
  void languagesAndContainerBackendsKeepToTheirOwnInterfaces() {
    JavaClasses modules =
        new ClassFileImporter()
            .withImportOption(
                place -> !place.contains("/test-classes/") && !place.contains("/image/"))
            .importPackages(API);
    noClasses()
        .that()
        .resideInAPackage("dev.cloche.containers..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..spi.language", "..spi.wasm")
        .check(modules);
    noClasses()
        .that()
        .resideInAnyPackage("dev.cloche.javascript..", "dev.cloche.python..", "dev.cloche.wasm..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..spi.container")
        .check(modules);
  }
}
