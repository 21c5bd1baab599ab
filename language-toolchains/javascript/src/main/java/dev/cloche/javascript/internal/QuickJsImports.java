package dev.cloche.javascript.internal;

import dev.cloche.javascript.internal.QuickJs.PendingException;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Import;
import dev.cloche.spi.wasm.ImportFallback;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Trap;
import dev.cloche.wasi.spi.GuestSystem;
import org.jspecify.annotations.Nullable;

/** What the QuickJS module imports. It is public because generated code calls it. */
public final class QuickJsImports implements ImportFallback {
  private static final String WASI = "wasi_snapshot_preview1";
  private static final int MAX_NAME_BYTES = 4096;
  private static final long BAD_DESCRIPTOR = 8;

  private final Instance instance;
  private final Host host;
  private final QuickJsBuild build;
  private final @Nullable CompiledCode code;
  private final Messages messages;
  private @Nullable QuickJs js;
  private @Nullable FileFunctions files;
  private @Nullable LocalZone zone;
  private @Nullable HostFunctions functions;

  /** Without {@code code}, nothing is compiled. */
  QuickJsImports(Instance instance, Host host, QuickJsBuild build, @Nullable CompiledCode code) {
    this.code = code;
    this.instance = instance;
    this.build = build;
    this.host = host;
    messages = new Messages(instance, host);
    instance.link(this);
  }

  /** The interpreter, once it has been initialised. */
  QuickJs js() {
    if (js == null) {
      js = new QuickJs(instance);
      instance.watchStack(new StackGuard(instance));
    }
    return js;
  }

  Host host() {
    return host;
  }

  GuestSystem system() {
    return GuestSystem.of(host, build.packages.files());
  }

  HostFunctions functions() {
    if (functions == null) {
      functions = new HostFunctions(js(), host, build.platform);
    }
    return functions;
  }

  /**
   * Functions are numbered by their places in {@link HostFunctions} and, from a fixed number, in
   * {@link FileFunctions}. Stored guests know these numbers, so both lists only grow.
   */
  @Import("host_call")
  public long callHostFunction(int number, long first, long second, long third) {
    int fileNumber = number - FileFunctions.FIRST_NUMBER;
    if (number < 0
        || (fileNumber < 0 && number >= HostFunctions.NAMES.size())
        || fileNumber >= FileFunctions.NAMES.size()) {
      throw new Trap("it called an unknown host function");
    }
    try {
      return fileNumber < 0
          ? functions().call(HostFunctions.NAMES.get(number), first, second, third)
          : files().call(FileFunctions.NAMES.get(fileNumber), first, second, third);
    } catch (PendingException e) {
      return QuickJs.EXCEPTION;
    }
  }

  @Import("host_start_call")
  public int startHostCall(int request, int length) {
    return host.calls().start(messages.read(request, length));
  }

  @Import("host_take_reply")
  public int takeReply(int inbox, int capacity) {
    return messages.offer(host.calls().takeImminentReply(), inbox, capacity);
  }

  @Import("host_next_row")
  public int nextRow(int inbox, int capacity) {
    return messages.offer(host.nextRow(functions().takeOutcome()), inbox, capacity);
  }

  @Import("host_answer_row")
  public void answerRow(int value, int length) {
    functions().report(messages.read(value, length));
  }

  @Import("host_copy_message")
  public void copyMessage(int inbox) {
    messages.copyHeld(inbox);
  }

  @Import("host_zone_offset")
  public int zoneOffset(long variable, double millis, int isLocal) {
    return zone().offsetMillis(variable, (long) millis, isLocal != 0);
  }

  @Import("host_zone_name")
  public long zoneName(long variable, double millis) {
    try {
      return js().newString(zone().suffix(variable, (long) millis));
    } catch (PendingException e) {
      return QuickJs.EXCEPTION;
    }
  }

  @Import("host_compile")
  public int compile(int function, int description, int length, int samples, int newSamples) {
    return code == null
        ? CompiledCode.NOT_YET
        : code.link(function, description, length, samples, newSamples);
  }

  @Import("host_promise_rejection")
  public void trackRejection(long promise, long reason, int isHandled) {
    QuickJs js = js();
    try {
      js.call(
          Entry.TRACK_REJECTION, promise, reason, isHandled == 0 ? QuickJs.FALSE : QuickJs.TRUE);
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

  private LocalZone zone() {
    if (zone == null) {
      zone = new LocalZone(js(), host);
    }
    return zone;
  }

  private FileFunctions files() {
    if (files == null) {
      files = new FileFunctions(js(), system());
    }
    return files;
  }

  private long stringAt(int address) {
    return js().valueFrom(
            "JS_NewStringLen", address, instance.stringLength(address, MAX_NAME_BYTES));
  }
}
