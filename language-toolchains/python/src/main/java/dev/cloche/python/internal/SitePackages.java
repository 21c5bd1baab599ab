package dev.cloche.python.internal;

import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.language.Installer;
import dev.cloche.wasi.spi.FileTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An embedder's libraries, installed side by side. Immutable. */
final class SitePackages {
  static final String FOLDER = StandardLibrary.FOLDER + "site-packages/";

  final FileTree files;
  final NativeModules nativeModules;
  final List<PreparedLibrary> libraries;
  private final Pattern modules;
  private final List<String> names;

  SitePackages(Interpreter interpreter, List<PreparedLibrary> libraries) {
    this.libraries = libraries;
    Map<String, Supplier<byte[]>> installed = new HashMap<>();
    libraries.forEach(
        library ->
            library.paths().forEach(path -> installed.put(FOLDER + path, library.file(path))));
    files = interpreter.library().get().with(installed);
    nativeModules = new NativeModules(interpreter.module(), libraries);
    modules =
        Pattern.compile(
            libraries.stream()
                .flatMap(library -> library.modules().stream())
                .distinct()
                .collect(Collectors.joining("|", "\\b(?:", ")\\b")));
    names = libraries.stream().flatMap(SitePackages::namesOf).distinct().sorted().toList();
  }

  /** Of two versions of a project, the one that is given later stays. */
  static SitePackages install(List<Path> paths, Installer installer) throws IOException {
    List<PreparedLibrary> libraries = new ArrayList<>();
    for (Path path : paths) {
      Library.eachIn(
          path,
          given -> {
            var library = PreparedLibrary.of(given, installer);
            Set<String> projects = library.projects().keySet();
            libraries.removeIf(
                earlier -> !projects.isEmpty() && earlier.projects().keySet().equals(projects));
            libraries.add(library);
          });
    }
    return new SitePackages(Interpreter.BUNDLED, libraries);
  }

  /** Changes whenever the interpreter or a library does. */
  String fingerprint() {
    return Interpreter.IMAGE.fingerprint()
        + libraries.stream().map(PreparedLibrary::partName).toList();
  }

  List<String> names() {
    return names;
  }

  boolean hasBundle() {
    return libraries.stream().anyMatch(PreparedLibrary::isBundle);
  }

  /** Whether a program names one of their modules, or may have other files that do. */
  boolean mayBeUsedBy(Program program, JobFiles given) {
    return modules.matcher(program.code()).find()
        || !given.folders().isEmpty()
        || given.contents().keySet().stream().anyMatch(path -> path.endsWith(".py"));
  }

  private static Stream<String> namesOf(PreparedLibrary library) {
    Map<String, String> projects = library.projects();
    return projects.isEmpty()
        ? library.modules().stream()
        : projects.entrySet().stream().map(project -> project.getKey() + " " + project.getValue());
  }
}
