package dev.cloche.bench.runners;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.support.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * A native CPython. The tiny program gets a process of its own. The others get fresh globals in one
 * process, so that neither its start nor its imports count.
 */
final class NativePython implements Runner {
  static final String WAITING =
      Weighing.PYTHON + "print('ready', flush=True)\nimport sys\nsys.stdin.read()";

  /** Runs each line of input as a program. Workloads print one line. */
  private static final String SERVER =
      "import sys\nfor line in sys.stdin: exec(bytes.fromhex(line), {})";

  private final List<String> command;
  private final Process server;

  /** Takes a command that runs the code in its next argument. */
  private NativePython(String... command) throws IOException {
    this.command = List.of(command);
    server = Processes.start(running(SERVER));
  }

  static NativePython of(String python) throws IOException {
    return new NativePython(python, "-u", "-c");
  }

  /** The build of CPython that Cloche runs, on V8. Takes its {@code pyodide.mjs}. */
  static NativePython pyodide(String module) throws IOException {
    Files.write(
        SalesFile.FOLDER.resolve("run.mjs"),
        Resources.bytes(NativePython.class, "/pyodide/run.mjs"));
    return new NativePython("node", "run.mjs", module);
  }

  private String[] running(String code) {
    return Stream.concat(command.stream(), Stream.of(code)).toArray(String[]::new);
  }

  @Override
  public String run(Workload workload) throws IOException {
    if (!Workload.NAMES.contains(workload.name())) {
      return Processes.outputOf(running(workload.code()));
    }
    server
        .outputWriter(UTF_8)
        .append(HexFormat.of().formatHex(workload.code().getBytes(UTF_8)))
        .append('\n')
        .flush();
    return server.inputReader(UTF_8).readLine() + "\n";
  }

  @Override
  public double bytesEach(int count) throws Exception {
    return Weighing.by(Weighing::machineBytes, count, () -> Processes.waiting(running(WAITING)));
  }

  @Override
  public void close() {
    server.destroy();
  }
}
