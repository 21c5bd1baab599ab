package dev.cloche.python.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cloche.compiler.spi.ImageBuild;
import dev.cloche.services.spi.TimeZoneFiles;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.wasi.spi.FileTree;
import dev.cloche.wasi.spi.GuestSystem;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The build's step that compiles CPython, has it compile its own library, and snapshots it with the
 * prelude loaded.
 */
public final class BuildImage {

  private static final int TAKES_ONE_OBJECT = 8;

  private BuildImage() {}

  /** Takes the folder that gather.js filled, and the classes folder. */
  public static void main(String[] args) throws IOException {
    Path guest = Path.of(args[0]);
    var build = new ImageBuild(Path.of(args[1]), Interpreter.options());
    build.runAsMain(
        guest.resolve("python.wasm"),
        guest,
        instantiated -> {
          Map<String, byte[]> library = TimeZoneFiles.all();
          FileTree sources = FileTree.of(sources(guest));
          build.start(
              instantiated, (instance, host) -> precompile(instance, host, sources, library));
          library.put(
              StandardLibrary.FOLDER + "site-packages/README.txt",
              "Added libraries are here.\n".getBytes(UTF_8));
          for (var file : library.entrySet()) {
            build.writeResource(file.getKey().substring(1), file.getValue());
          }
          build.writeResource(
              StandardLibrary.INDEX, String.join("\n", library.keySet()).getBytes(UTF_8));
          build.snapshot(
              "prelude.image",
              instantiated,
              (instance, host) -> loadPrelude(boot(instance, host, FileTree.of(library))));
        });
  }

  private static void precompile(
      Instance instance, Host host, FileTree sources, Map<String, byte[]> library) {
    run(
        boot(instance, host, sources),
        "__import__('_cloche.precompile').precompile.standard_library()");
    GuestSystem.of(host, sources)
        .changedFiles()
        .forEach(
            (path, bytecode) ->
                library.put(StandardLibrary.FOLDER + path, requireNonNull(bytecode)));
  }

  private static void loadPrelude(CPython python) {
    run(python, "__import__('_cloche.foundations').foundations.install()");
    run(python, "__import__('_cloche.prelude').prelude.prepare()");
    int call = python.api("PyImport_ImportModule", python.newCString("_cloche.call"));
    for (CPython.Entry entry : CPython.Entry.values()) {
      int name = python.newCString(entry.name().toLowerCase(Locale.ROOT));
      python.setEntry(entry, python.api("PyObject_GetAttrString", call, name));
    }
  }

  private static CPython boot(Instance instance, Host host, FileTree library) {
    Map<String, Integer> globals = instance.image().layout().globals();
    if (instance.global(requireNonNull(globals.get("__stack_low"))) != StackGuard.LOW
        || instance.global(requireNonNull(globals.get("__stack_high"))) != StackGuard.HIGH) {
      throw new IllegalStateException("this build of Pyodide has its stack elsewhere");
    }
    CPython python = new PythonGuest(instance, host, library, NativeModules.NONE).python;
    python.api("emscripten_stack_init");
    python.api("__wasm_call_ctors");
    python.api("Py_InitializeEx", 0);
    new StackGuard(python).onShallow();
    int module = python.api("PyImport_AddModule", python.newCString("_cloche_host"));
    for (String name : HostFunctions.NAMES) {
      int cName = python.newCString(name);
      int definition = python.api("malloc", 16);
      instance
          .writableView(definition, 16)
          .putInt(cName)
          .putInt(HostFunctions.addressOf(name))
          .putInt(TAKES_ONE_OBJECT)
          .putInt(0);
      python.api("PyModule_Add", module, cName, python.api("PyCFunction_NewEx", definition, 0, 0));
    }
    return python;
  }

  private static void run(CPython python, String statement) {
    if (python.api("PyRun_SimpleString", python.newCString(statement)) != 0) {
      throw new IllegalStateException("Python failed to run " + statement);
    }
  }

  private static Map<String, byte[]> sources(Path guest) throws IOException {
    Map<String, byte[]> sources = new HashMap<>();
    try (var zip = FileSystems.newFileSystem(guest.resolve("stdlib.zip"))) {
      for (Path root : List.of(zip.getPath("/"), guest.resolve("python"))) {
        try (Stream<Path> files = Files.walk(root)) {
          for (Path file : files.filter(Files::isRegularFile).toList()) {
            sources.put(
                StandardLibrary.FOLDER + root.relativize(file).toString().replace('\\', '/'),
                Files.readAllBytes(file));
          }
        }
      }
    }
    return sources;
  }
}
