package dev.cloche.javascript.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.compiler.spi.ImageBuild;
import dev.cloche.javascript.internal.hot.HotFunctions;
import dev.cloche.javascript.internal.hot.StencilReader;
import dev.cloche.javascript.internal.hot.Toolkit;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.support.Records;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The build's step that compiles QuickJS and snapshots it with each of the two bundles loaded. */
public final class BuildImages {

  /** Left for C code that does not check the stack. */
  private static final int STACK_MARGIN = 256 << 10;

  /** The file name of all of Cloche's own code in a guest. embedding.c has it too. */
  private static final String OWN_FILE = "cloche:prelude";

  private BuildImages() {}

  /** Takes the folder that bundle.js filled, and the classes folder. */
  public static void main(String[] args) throws IOException {
    Path guest = Path.of(args[0]);
    var build = new ImageBuild(Path.of(args[1]), QuickJsBuild.options());
    Path wasm = guest.resolve("quickjs.wasm");
    build.runAsMain(
        wasm,
        guest,
        instantiated -> {
          Instance bare =
              build.start(instantiated, (instance, host) -> instance.call("_initialize"));
          int facts = (int) bare.call("hot_describe_interpreter");
          Toolkit toolkit =
              StencilReader.read(
                  Files.readAllBytes(wasm),
                  bare.read(facts, bare.stringLength(facts, bare.size())));
          build.writeResource(HotFunctions.TOOLKIT, Records.toJson(toolkit));
          compileParts(build, instantiated, guest.resolve(Parts.FOLDER));
          for (String name : List.of("prelude", "translator")) {
            String bundle = Files.readString(guest.resolve(name + ".js"));
            build.snapshot(
                name + ".image", instantiated, (instance, host) -> start(instance, host, bundle));
          }
        });
  }

  private static void compileParts(ImageBuild build, Image instantiated, Path folder)
      throws IOException {
    Instance instance =
        build.start(
            instantiated,
            (fresh, host) -> {
              var unused = new QuickJsImports(fresh, host, QuickJsBuild.BUNDLED, null);
              QuickJs.initialize(fresh, QuickJsBuild.STACK_END - STACK_MARGIN);
            });
    var js = new QuickJs(instance);
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      Set<String> names = new TreeSet<>();
      for (Path file : files) {
        String name = file.getFileName().toString().replace(".js", "");
        names.add(name);
        build.writeResource(
            Parts.FOLDER + name,
            js.compileToBytecode(js.newString(Files.readString(file)), OWN_FILE));
      }
      build.writeResource(Parts.INDEX, String.join("\n", names).getBytes(UTF_8));
    } catch (QuickJs.PendingException e) {
      throw new IllegalStateException(js.takeException(), e);
    }
  }

  private static void start(Instance instance, Host host, String bundle) {
    var imports = new QuickJsImports(instance, host, QuickJsBuild.BUNDLED, null);
    long functions = QuickJs.initialize(instance, QuickJsBuild.STACK_END - STACK_MARGIN);
    QuickJs js = imports.js();
    try {
      loadBundle(js, functions, bundle);
    } catch (QuickJs.PendingException e) {
      throw new IllegalStateException(js.takeException(), e);
    }
    js.collectGarbage();
  }

  private static void loadBundle(QuickJs js, long functions, String bundle) {
    long files = js.valueFrom("JS_NewObject");
    addHostFunctions(js, functions, HostFunctions.NAMES, 0);
    addHostFunctions(js, files, FileFunctions.NAMES, FileFunctions.FIRST_NUMBER);
    js.api("JS_SetPropertyStr", functions, js.copyIn("files".getBytes(UTF_8)), files);
    js.api(
        "JS_SetPropertyStr",
        js.api("JS_GetGlobalObject"),
        js.copyIn("hostFunctions".getBytes(UTF_8)),
        functions);
    long exports = evaluate(js, bundle);
    evaluate(js, "delete globalThis.hostFunctions");
    js.runJobs();
    for (Entry entry : Entry.values()) {
      js.setEntry(
          entry,
          js.valueFrom("JS_GetPropertyStr", exports, js.copyIn(entry.exportName.getBytes(UTF_8))));
    }
  }

  private static void addHostFunctions(
      QuickJs js, long owner, List<String> names, int firstNumber) {
    for (int i = 0; i < names.size(); i++) {
      int name = js.copyIn(names.get(i).getBytes(UTF_8));
      js.api(
          "JS_SetPropertyStr",
          owner,
          name,
          js.valueFrom("cloche_new_host_function", name, (long) firstNumber + i));
    }
  }

  private static long evaluate(QuickJs js, String script) {
    long source = js.newString(script);
    long value = js.evaluate(source, OWN_FILE, 0);
    js.free(source);
    return value;
  }
}
