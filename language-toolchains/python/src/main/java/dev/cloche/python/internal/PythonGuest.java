package dev.cloche.python.internal;

import dev.cloche.GuestError;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.language.Guest;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.Step;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.wasi.spi.FileTree;
import dev.cloche.wasi.spi.GuestSystem;
import dev.cloche.wasi.spi.WasiDescriptors;
import dev.cloche.wasi.spi.WasiProcess;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** One call's CPython, driven through call.py. */
final class PythonGuest implements Guest {
  /** The classes of the hosts that the constructor links, in the same order. */
  static final List<Class<?>> HOSTS =
      List.of(
          PyodideImports.class,
          DynamicLoader.class,
          ForeignCalls.class,
          PythonThreads.class,
          OsErrors.class,
          EmscriptenMappings.class,
          EmscriptenTime.class,
          EmscriptenPaths.class,
          EmscriptenDescriptors.class,
          WasiDescriptors.class,
          WasiProcess.class);

  /**
   * Read once, as the image is built, and sorted so that each build is the same. The job's own
   * environment is set in Python.
   */
  private static final Map<String, String> START_UP_ENVIRONMENT =
      new TreeMap<>(
          Map.of(
              "PYTHONHOME",
              "/",
              "PYTHONUNBUFFERED",
              "1",
              "PYTHONDONTWRITEBYTECODE",
              "1",
              "PYTHONUTF8",
              "1",
              "PYTHONIOENCODING",
              "utf-8",
              "PYTHONNOUSERSITE",
              "1",
              "LC_ALL",
              "C.UTF-8"));

  final CPython python;
  private final Host host;
  private final Supplier<GuestSystem> system;
  private final HostFunctions functions;

  PythonGuest(Instance instance, Host host, FileTree library, NativeModules nativeModules) {
    this.host = host;
    system = () -> GuestSystem.of(host, library);
    python = new CPython(instance);
    var threads = new PythonThreads(python, host);
    functions = new HostFunctions(python, host, system, threads);
    instance.watchStack(new StackGuard(python));
    instance.link(
        new PyodideImports(instance, host, functions),
        new DynamicLoader(python, nativeModules),
        new ForeignCalls(instance),
        threads,
        new OsErrors(python),
        new EmscriptenMappings(python, host, system),
        new EmscriptenTime(instance, host),
        new EmscriptenPaths(instance, host, system),
        new EmscriptenDescriptors(instance, host, system),
        new WasiDescriptors(instance, host, library),
        new WasiProcess(instance, host, library, List.of("python"), START_UP_ENVIRONMENT));
  }

  @Override
  public Step start(Program program) {
    CPython.Entry entry = CPython.Entry.of(program.mode());
    String input = program.input().text();
    return stepAfter(
        entry == CPython.Entry.START_SCRIPT
            ? python.call(entry, program.code(), input, setup(), program.scriptPath())
            : python.call(entry, program.subject(), input, setup()));
  }

  @Override
  public Step resume() {
    return stepAfter(python.call(CPython.Entry.RESUME));
  }

  @Override
  public void placeFiles() {
    system.get().files();
  }

  private String setup() {
    boolean hasFiles = !host.files().equals(JobFiles.NONE);
    List<String> functionNames = host.calls().functionNames();
    return functionNames.isEmpty() && host.args().isEmpty() && host.env().isEmpty() && !hasFiles
        ? ""
        : Value.of(
                List.of(
                    host.args(),
                    host.env(),
                    hasFiles,
                    functionNames,
                    host.calls().callersFunctionNames()),
                Long.MAX_VALUE)
            .text();
  }

  private Step stepAfter(int waitSeconds) {
    if (waitSeconds == 0) {
      var error =
          GuestError.of(
              "RuntimeError", "The program broke a part of the interpreter that running it needs.");
      throw new Halt(Outcome.failed(error));
    }

    Outcome outcome = functions.outcome();
    long nanos = outcome == null ? HostFunctions.nanosOf(python.toDouble(waitSeconds)) : 0;
    python.api("Py_DecRef", waitSeconds);
    return outcome == null ? new Step.Waiting(nanos) : new Step.Finished(outcome);
  }
}
