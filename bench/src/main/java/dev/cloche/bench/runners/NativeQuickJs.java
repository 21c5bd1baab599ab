package dev.cloche.bench.runners;

/**
 * The {@code qjs} command, with a process for each program. Starting one takes a few milliseconds.
 */
record NativeQuickJs(String command) implements Runner {
  @Override
  public String run(Workload workload) {
    return workload.readsSales()
        ? Processes.outputOf(
            command, "--std", "-e", "const readText = std.loadFile;" + workload.code())
        : Processes.outputOf(command, "-e", workload.code());
  }

  @Override
  public double bytesEach(int count) throws Exception {
    String script = Weighing.JAVASCRIPT + "; print('ready'); std.out.flush(); std.in.getline()";
    return Weighing.by(
        Weighing::machineBytes, count, () -> Processes.waiting(command, "--std", "-e", script));
  }
}
