package dev.cloche.wasi.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Trap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WasiDescriptorsTest {
  private static final int VECTORS = 16;
  private static final int TEXT = 64;

  private final TestHost host = new TestHost();
  private final Instance memory = host.newMemory();
  private final WasiDescriptors wasi = new WasiDescriptors(memory, host, FileTree.EMPTY);

  private void setVector(int index, int address, int length) {
    memory.writeInt(VECTORS + 8 * index, address);
    memory.writeInt(VECTORS + 8 * index + 4, length);
  }

  @Test
  void aWriteGathersItsVectors() {
    memory.write(TEXT, "abcdef".getBytes(UTF_8));
    setVector(0, TEXT + 4, 2);
    setVector(1, TEXT, 3);

    assertThat(wasi.write(1, VECTORS, 2, 0)).isZero();
    assertThat(memory.readInt(0)).isEqualTo(5);
    assertThat(host.stdout.toString(UTF_8)).isEqualTo("efabc");
  }

  @ParameterizedTest
  @CsvSource({"65535, 2", "-1, 1", "0, -1", "0, 2147483647"})
  void aBufferOutsideMemoryTrapsAndWritesNothing(int address, int length) {
    setVector(0, address, length);

    assertThatThrownBy(() -> wasi.write(1, VECTORS, 1, 0)).isInstanceOf(Trap.class);
    assertThat(host.stdout.size()).isZero();
  }

  @Test
  void aWrongDescriptorOrCountIsAnErrorNumber() {
    assertThat(wasi.write(-1, VECTORS, 1, 0)).isEqualTo(Errno.BADF.number());
    assertThat(wasi.write(1, VECTORS, -1, 0)).isEqualTo(Errno.INVAL.number());
    assertThat(wasi.seek(1, 0, 0, 0)).isEqualTo(Errno.SPIPE.number());
    assertThat(wasi.close(1)).isZero();
    assertThat(wasi.close(1)).isEqualTo(Errno.BADF.number());
  }
}
