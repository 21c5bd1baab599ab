package dev.cloche.bench.runners;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.HexFormat;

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

  private final String command;
  private final Process server;

  NativePython(String command) throws IOException {
    this.command = command;
    server = Processes.start(command, "-u", "-c", SERVER);
  }

  @Override
  public String run(Workload workload) throws IOException {
    if (!Workload.NAMES.contains(workload.name())) {
      return Processes.outputOf(command, "-c", workload.code());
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
    return Weighing.by(
        Weighing::machineBytes, count, () -> Processes.waiting(command, "-c", WAITING));
  }

  @Override
  public void close() {
    server.destroy();
  }
}
