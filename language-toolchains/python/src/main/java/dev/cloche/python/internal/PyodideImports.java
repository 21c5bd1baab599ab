package dev.cloche.python.internal;

import dev.cloche.GuestError;
import dev.cloche.Status;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Import;
import dev.cloche.spi.wasm.ImportFallback;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Layout;
import dev.cloche.spi.wasm.Memory;
import dev.cloche.spi.wasm.MemoryOps;
import dev.cloche.spi.wasm.TableOps;
import dev.cloche.spi.wasm.Trap;
import dev.cloche.wasi.spi.Errno;

/** What Pyodide's module expects of its JavaScript, none of which runs here. */
public final class PyodideImports implements ImportFallback {
  private static final long[] NULL = {0};

  private final Instance instance;
  private final Host host;
  private final HostFunctions functions;

  PyodideImports(Instance instance, Host host, HostFunctions functions) {
    this.instance = instance;
    this.host = host;
    this.functions = functions;
  }

  /**
   * Calls a C function with as many of the arguments as it takes, as C on other machines allows.
   */
  @Import("_PyEM_TrampolineCall_JS")
  public int trampoline(int function, int first, int second, int third) {
    if (function < 0) {
      return functions.call(function, second);
    }
    Layout.Callee callee = instance.calleeAt(function);
    if (instance.typeOf(callee).parameters().length() > 3) {
      throw TableOps.badCallee(callee.reference());
    }
    return (int) instance.call(callee, first, second, third);
  }

  @Import("_Py_CheckEmscriptenSignals_Helper")
  public int pendingSignal() {
    return 0;
  }

  @Import("emscripten_resize_heap")
  public int growMemory(int wantedBytes) {
    long missing = Integer.toUnsignedLong(wantedBytes) - instance.size();
    int pages = (int) Math.max(0, (missing + Memory.WASM_PAGE_BYTES - 1) / Memory.WASM_PAGE_BYTES);
    return MemoryOps.memoryGrow(pages, instance) < 0 ? 0 : 1;
  }

  @Import("emscripten_get_heap_max")
  public int maxMemoryBytes() {
    return (int)
        Math.min(
            Math.min(host.limits().memoryBytes(), Integer.MAX_VALUE)
                + instance.image().preloadedBytes(),
            Integer.MAX_VALUE);
  }

  @Import("exit")
  @SuppressWarnings("DoNotCallSuggester") // Guests call it.
  public void exit(int code) {
    throw Halt.exit(code);
  }

  @Import("_emscripten_system")
  @SuppressWarnings("DoNotCallSuggester") // Guests call it.
  public int runCommand(int command) {
    throw Halt.needsContainer("os.system");
  }

  @Override
  public long[] callImport(String module, String name, long[] arguments) {
    return switch (name) {
      // Hooks that may claim a call or supply a detail. Zero says that they do not.
      case "__hiwire_deduplicate_new",
          "Jsv_GetError_import",
          "_emscripten_get_progname",
          "_try_fcntl64",
          "_try_shutdown",
          "_maybe_poll_async",
          "_Py_emscripten_runtime",
          "__syscall_getuid32_js" ->
          NULL;
      case "_abort_js", "__assert_fail" -> throw new Trap("it aborted");
      default -> {
        if (name.startsWith("__syscall_") || name.endsWith("map_js")) {
          yield new long[] {-Errno.NOSYS.number()};
        }

        String message = "The program used something that an isolate lacks (" + name + ").";
        throw new Halt(Outcome.stopped(Status.ERROR, GuestError.of("NotSupported", message)));
      }
    };
  }
}
