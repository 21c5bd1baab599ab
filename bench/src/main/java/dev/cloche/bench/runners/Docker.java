package dev.cloche.bench.runners;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * A new container for each Python program, on an engine that has the image {@code cloche-test/dev}.
 */
record Docker(String address) implements Runner {
  @Override
  public String run(Workload workload) {
    return Processes.outputOf(
        docker("run --rm --network none cloche-test/dev python3 -c", workload.code()));
  }

  /** It includes the engine's helper process for the container, but no client's. */
  @Override
  public double bytesEach(int count) throws Exception {
    return Weighing.by(
        Docker::settledBytes,
        count,
        () -> {
          String id =
              Processes.outputOf(
                      docker(
                          "run --detach --interactive --network none cloche-test/dev python3 -c",
                          NativePython.WAITING))
                  .strip();
          return () -> Processes.outputOf(docker("rm --force", id));
        });
  }

  private static long settledBytes() throws IOException, InterruptedException {
    Thread.sleep(1000);
    return Weighing.machineBytes();
  }

  private String[] docker(String words, String last) {
    return Stream.of(
            List.of("docker", "--host", address), List.of(words.split(" ", -1)), List.of(last))
        .flatMap(List::stream)
        .toArray(String[]::new);
  }
}
