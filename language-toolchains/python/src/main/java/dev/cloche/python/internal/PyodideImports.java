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
  private static final int NO_SUCH_NAME = -2;
  private static final int RUNAWAY_DEPTH = 50_000;

  // Two fields of PyThreadState.
  private static final int RECURSION_LEFT = 32;
  private static final int RECURSION_LIMIT = 36;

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
    return (int) instance.call(calleeTaking("III", function), first, second, third);
  }

  @Import("__call_sighandler")
  public void handleSignal(int handler, int signal) {
    instance.call(calleeTaking("I", handler), signal);
  }

  /** The guest chose the pointer, so its function may want more than the host has to give. */
  private Layout.Callee calleeTaking(String mostParameters, int pointer) {
    Layout.Callee callee = instance.calleeAt(pointer);
    if (!mostParameters.startsWith(instance.typeOf(callee).parameters())) {
      throw TableOps.badCallee(callee.reference());
    }
    return callee;
  }

  @Import("__syscall_getuid32_js")
  public int userId() {
    return EmscriptenCalls.USER_ID;
  }

  @Import("emscripten_resize_heap")
  public int growMemory(int wantedBytes) {
    long missing = Integer.toUnsignedLong(wantedBytes) - instance.size();
    int pages = (int) Math.max(0, (missing + Memory.WASM_PAGE_BYTES - 1) / Memory.WASM_PAGE_BYTES);
    if (instance.footprintBytes() + missing > host.limits().memoryBytes()) {
      blameDeepRecursion();
    }
    return MemoryOps.memoryGrow(pages, instance) < 0 ? 0 : 1;
  }

  /** A program that has lifted its limit on recursion runs out of memory before it meets that. */
  private void blameDeepRecursion() {
    int threadState = (int) instance.call("PyThreadState_GetUnchecked");
    int depth =
        threadState == 0
            ? 0
            : instance.readInt(threadState + RECURSION_LIMIT)
                - instance.readInt(threadState + RECURSION_LEFT);
    if (depth > RUNAWAY_DEPTH) {
      throw new Halt(
          Outcome.failed(
              GuestError.of(
                  "RecursionError",
                  "The program ran out of memory "
                      + depth
                      + " calls deep. Look for a recursion that never ends.")));
    }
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
          "_emscripten_runtime_keepalive_clear",
          "_emscripten_lookup_name",
          "getprotobyname",
          "__syscall_fadvise64" ->
          NULL;
      case "getaddrinfo", "getnameinfo" -> new long[] {NO_SUCH_NAME};
      case "_abort_js", "__assert_fail" -> throw new Trap("it aborted");
      default -> {
        if (name.startsWith("__syscall_")) {
          yield new long[] {-Errno.NOSYS.number()};
        }

        String message = "The program used something that an isolate lacks (" + name + ").";
        throw new Halt(Outcome.stopped(Status.ERROR, GuestError.of("NotSupported", message)));
      }
    };
  }
}
