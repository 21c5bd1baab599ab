package dev.cloche.javascript.internal;

import dev.cloche.javascript.internal.QuickJs.PendingException;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Import;
import dev.cloche.spi.wasm.ImportFallback;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.wasi.spi.FileTree;
import dev.cloche.wasi.spi.GuestSystem;
import org.jspecify.annotations.Nullable;

/** What the QuickJS module imports. It is public because generated code calls it. */
public final class QuickJsImports implements ImportFallback {
  private static final String WASI = "wasi_snapshot_preview1";
  private static final int MAX_NAME_BYTES = 4096;
  private static final long BAD_DESCRIPTOR = 8;

  private final Instance instance;
  private final Host host;
  private final FileTree libraries;
  private @Nullable QuickJs js;
  private @Nullable FileFunctions files;
  private @Nullable HostFunctions functions;

  QuickJsImports(Instance instance, Host host) {
    this(instance, host, FileTree.EMPTY);
  }

  QuickJsImports(Instance instance, Host host, FileTree libraries) {
    this.instance = instance;
    this.libraries = libraries;
    this.host = host;
    instance.link(this);
  }

  /** The interpreter, once it has been initialised. */
  QuickJs js() {
    if (js == null) {
      js = new QuickJs(instance);
    }
    return js;
  }

  Host host() {
    return host;
  }

  GuestSystem system() {
    return GuestSystem.of(host, libraries);
  }

  HostFunctions functions() {
    if (functions == null) {
      functions = new HostFunctions(js(), host);
    }
    return functions;
  }

  /** Returns a boxed value, or 0 with an exception pending. */
  @Import("host_call")
  public int callHostFunction(int name, int nameLength, int self, int count, int arguments) {
    String function = instance.readString(name, Math.min(nameLength, MAX_NAME_BYTES));
    long first = argument(0, count, arguments);
    long second = argument(1, count, arguments);
    try {
      long result =
          function.startsWith(FileFunctions.PREFIX)
              ? files()
                  .call(
                      function.substring(FileFunctions.PREFIX.length()),
                      first,
                      second,
                      argument(2, count, arguments))
              : functions().call(function, first, second);
      return js().box(result);
    } catch (PendingException e) {
      return 0;
    }
  }

  @Import("host_promise_rejection")
  public void trackRejection(int promise, int reason, int isHandled) {
    QuickJs js = js();
    try {
      js.call(
          Entry.TRACK_REJECTION,
          js.unbox(promise),
          js.unbox(reason),
          isHandled == 0 ? QuickJs.FALSE : QuickJs.TRUE);
    } catch (PendingException e) {
      // The stack is too deep to call anything. The interpreter expects no exception from here.
      js.free(js.api("JS_GetException"));
    }
  }

  /** Returns a C string, or 0 with an exception pending. */
  @Import("host_module_normalize")
  public int resolveModule(int importer, int specifier) {
    try {
      return js().toCString(
              js().call(Entry.RESOLVE_MODULE, stringAt(importer), stringAt(specifier)), 0);
    } catch (PendingException e) {
      return 0;
    }
  }

  /** Returns a C string, or 0 with an exception pending. */
  @Import("host_module_load")
  public int loadModule(int name, int lengthOut) {
    try {
      return js().toCString(js().call(Entry.LOAD_MODULE, stringAt(name)), lengthOut);
    } catch (PendingException e) {
      return 0;
    }
  }

  /** Guests live in UTC. */
  @Import("host_get_timezone_offset")
  public int timeZoneOffset(int secondsHigh, int secondsLow) {
    return 0;
  }

  @Import(module = WASI, value = "clock_time_get")
  public int clockTime(int clock, long precision, int out) {
    instance.writeLong(out, clock == 0 ? host.epochNanos() : host.elapsedNanos());
    return 0;
  }

  /** The C library calls this once, while the image is built. */
  @Import(module = WASI, value = "random_get")
  public int randomBytes(int address, int length) {
    host.fillRandom(instance.writableView(address, length));
    return 0;
  }

  /** The rest are the C library's streams, which only the interpreter's debugging aids use. */
  @Override
  public long[] callImport(String module, String name, long[] arguments) {
    return new long[] {BAD_DESCRIPTOR};
  }

  private FileFunctions files() {
    if (files == null) {
      files = new FileFunctions(js(), system());
    }
    return files;
  }

  private long argument(int index, int count, int arguments) {
    return index < count
        ? instance.readLong(instance.readInt(arguments + Integer.BYTES * index))
        : QuickJs.UNDEFINED;
  }

  private long stringAt(int address) {
    return js().valueFrom(
            "JS_NewStringLen", address, instance.stringLength(address, MAX_NAME_BYTES));
  }
}
