package dev.cloche.javascript.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.compiler.spi.CompilerOptions;
import dev.cloche.compiler.spi.ImageBuild;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Memory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The build's step that compiles QuickJS and snapshots it with each of the two bundles loaded. */
public final class BuildImages {
  /** The module's own stack of 1 MiB holds about 4,000 JavaScript frames; Node allows 11,000. */
  private static final int STACK_LOW = 18 * Memory.WASM_PAGE_BYTES;

  private static final int STACK_BYTES = 3 << 20;

  /** Left for C code that does not check the stack. */
  private static final int STACK_MARGIN = 256 << 10;

  private BuildImages() {}

  /** Takes the folder that bundle.js filled, and the classes folder. */
  public static void main(String[] args) throws IOException {
    Path guest = Path.of(args[0]);
    var build =
        new ImageBuild(
            Path.of(args[1]),
            CompilerOptions.named("dev.cloche.javascript.image.QuickJs")
                .withHosts(QuickJsImports.class)
                .withStackArea(STACK_LOW, STACK_LOW + STACK_BYTES));
    build.run(
        guest.resolve("quickjs.wasm"),
        guest,
        instantiated -> {
          for (String name : List.of("prelude", "translator")) {
            String bundle = Files.readString(guest.resolve(name + ".js"));
            build.snapshot(
                name + ".image", instantiated, (instance, host) -> start(instance, host, bundle));
          }
        });
  }

  private static void start(Instance instance, Host host, String bundle) {
    var imports = new QuickJsImports(instance, host);
    QuickJs.initialize(instance);
    QuickJs js = imports.js();
    instance.call("qjs_set_max_stack_size", STACK_BYTES - STACK_MARGIN);
    instance.call("qjs_set_promise_rejection_handler", 1);
    instance.call("qjs_set_module_loader", 1);
    try {
      loadBundle(js, bundle);
    } catch (QuickJs.PendingException e) {
      throw new IllegalStateException(js.takeException(), e);
    }
    js.collectGarbage();
  }

  private static void loadBundle(QuickJs js, String bundle) {
    long functions = hostFunctions(js, "", HostFunctions.NAMES);
    js.api(
        "JS_SetPropertyStr",
        functions,
        js.copyIn("files".getBytes(UTF_8)),
        hostFunctions(js, FileFunctions.PREFIX, FileFunctions.NAMES));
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

  private static long hostFunctions(QuickJs js, String prefix, List<String> names) {
    long functions = js.valueFrom("JS_NewObject");
    for (String name : names) {
      byte[] fullName = (prefix + name).getBytes(UTF_8);
      int cName = js.copyIn(fullName);
      long function =
          js.unbox((int) js.instance.call("qjs_new_host_function", cName, fullName.length, 0));
      js.api("JS_SetPropertyStr", functions, cName + (long) prefix.length(), function);
    }
    return functions;
  }

  private static long evaluate(QuickJs js, String script) {
    long source = js.newString(script);
    long value = js.evaluate(source, "cloche:prelude", 0);
    js.free(source);
    return value;
  }
}
