package dev.cloche.server.internal.config;

import dev.cloche.Libraries;
import dev.cloche.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The key {@code libraries}, at the top of the file or for a tenant. */
record LibrariesSection(Node node) {
  static final String KEY = "libraries";

  /** Gives a sandbox the libraries for all, and those of each tenant that {@code isServed}. */
  static void apply(Node root, Predicate<String> isServed, Sandbox.Builder sandbox) {
    Node shared = root.sectionOf(KEY);
    shared.allowOnly("paths", "preload", "cache");
    shared.find("cache").map(Node::path).ifPresent(sandbox::libraryCache);
    new LibrariesSection(shared).read().forEach(sandbox::libraries);
    root.membersOf("tenants")
        .forEach(
            (name, tenant) -> {
              tenant.sectionOf(KEY).allowOnly("paths", "preload");
              if (isServed.test(name)) {
                new LibrariesSection(tenant.sectionOf(KEY))
                    .read()
                    .forEach(some -> sandbox.libraries(name, some));
              }
            });
  }

  /**
   * Tells by what is at a path which language it is for.
   *
   * @throws IllegalArgumentException if nothing is there
   */
  static Libraries at(Path path) {
    if (!Files.exists(path)) {
      throw new IllegalArgumentException("there is no file or folder " + path);
    }
    boolean isNode =
        path.toAbsolutePath().normalize().endsWith("node_modules")
            || Files.exists(path.resolve("package.json"));
    return Libraries.of(isNode ? "javascript" : "python").add(path);
  }

  private List<Libraries> read() {
    List<Libraries> all = new ArrayList<>();
    node.find("paths")
        .ifPresent(
            paths -> paths.elements().forEach(path -> all.add(path.check(() -> at(path.path())))));
    node.sectionOf("preload").allowOnly("python", "javascript", "typescript");
    node.membersOf("preload")
        .forEach((language, modules) -> all.add(Libraries.of(language).preload(modules.texts())));
    return all;
  }
}
