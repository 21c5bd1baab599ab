package dev.cloche.wasi.spi;

import dev.cloche.Limits;
import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.HostCalls;
import dev.cloche.spi.language.SystemState;
import dev.cloche.spi.language.Tool;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Layout;
import dev.cloche.spi.wasm.Memory;
import dev.cloche.spi.wasm.Registers;
import dev.cloche.spi.wasm.Snapshot;
import dev.cloche.spi.wasm.Supervisor;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A call with files and standard output, which counts the heap that it is asked for. */
final class TestHost implements Host, Supervisor {
  final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
  JobFiles files = JobFiles.NONE;
  Limits limits = Limits.defaults();
  SystemState system;
  long reservedBytes;

  /** One page of memory, and no code. */
  Instance newMemory() {
    var instance =
        new Instance(
            new Image(
                (reference, arguments, signature, stackBytes, self) -> 0,
                new Layout(
                    List.of(),
                    new int[] {1},
                    Map.of(),
                    Map.of(),
                    Optional.empty(),
                    0,
                    1,
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of()),
                new Snapshot(
                    Memory.WASM_PAGE_BYTES,
                    new byte[0],
                    new Registers(new long[0], 0, List.of(), new BitSet(), List.of(), List.of()))));
    instance.attach(this);
    return instance;
  }

  @Override
  public SystemState system(Supplier<SystemState> factory) {
    system = system == null ? factory.get() : system;
    return system;
  }

  @Override
  public JobFiles files() {
    return files;
  }

  @Override
  public Limits limits() {
    return limits;
  }

  @Override
  public void writeStdout(ByteBuffer bytes) {
    while (bytes.hasRemaining()) {
      stdout.write(bytes.get());
    }
  }

  @Override
  public void reserveHeap(long bytes) {
    reservedBytes += bytes;
  }

  @Override
  public void releaseHeap(long bytes) {
    reservedBytes -= bytes;
  }

  @Override
  public long refuel(long fuelUsed) {
    return Integer.MAX_VALUE;
  }

  @Override
  public long epochNanos() {
    return 0;
  }

  @Override
  public void payForBytes(long count) {}

  @Override
  public void checkpoint() {}

  @Override
  public String tenant() {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<String> args() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Map<String, String> env() {
    throw new UnsupportedOperationException();
  }

  @Override
  public byte[] readStdin(int maxLength) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void writeStderr(ByteBuffer bytes) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long elapsedNanos() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void fillRandom(ByteBuffer target) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void sleep(long nanos) {
    throw new UnsupportedOperationException();
  }

  @Override
  public HostCalls calls() {
    throw new UnsupportedOperationException();
  }

  @Override
  public String nextRow(Outcome last) {
    throw new UnsupportedOperationException();
  }

  @Override
  public String runTool(Tool tool, String request) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long memoryCapBytes() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void memoryCapExceeded() {
    throw new UnsupportedOperationException();
  }
}
