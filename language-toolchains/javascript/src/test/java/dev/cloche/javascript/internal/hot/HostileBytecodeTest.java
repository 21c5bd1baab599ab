package dev.cloche.javascript.internal.hot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.compiler.spi.CompiledSideModule;
import dev.cloche.compiler.spi.CompilerOptions;
import dev.cloche.spi.support.Records;
import dev.cloche.spi.support.Resources;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HostileBytecodeTest {
  private static final Toolkit KIT =
      Records.fromJson(
          Resources.bytes(Toolkit.class, "/dev/cloche/javascript/image/" + HotFunctions.TOOLKIT),
          Toolkit.class);

  @Test
  void anyDescriptionIsRefusedOrBecomesAValidModule() {
    var random = new Random(1);
    int compiled = 0;
    for (int i = 0; i < 30_000; i++) {
      byte[] description = description(random);
      try {
        byte[] wasm = Translation.of(description, KIT, () -> {}).wasm();
        if (compiled++ % 8 == 0) {
          CompiledSideModule.compile(
              wasm, HotFunctions.symbols(), CompilerOptions.named("Hostile").asInterpreter());
        }
      } catch (Uncompilable e) {
        assertThat(e).hasMessageMatching("(it|a loop).*");
      }
    }
    assertThat(compiled).isGreaterThan(1000);
  }

  /**
   * Some pushes and then any opcodes, with small operands, so that many get past the first checks.
   */
  private static byte[] description(Random random) {
    List<Toolkit.Opcode> opcodes = KIT.facts().opcodes();
    List<String> names = opcodes.stream().map(Toolkit.Opcode::name).toList();
    var code = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);
    for (int left = random.nextInt(8); left > 0; left--) {
      code.put((byte) names.indexOf(random.nextBoolean() ? "object" : "get_loc0"));
    }
    for (int left = random.nextInt(10); left > 0; left--) {
      int number = random.nextInt(opcodes.size());
      int next = code.position() + opcodes.get(number).size();
      int operand =
          opcodes.get(number).format().contains("label")
              ? random.nextInt(-9, 9)
              : random.nextInt(3);
      code.put((byte) number).putLong(operand).position(next);
    }
    code.put((byte) names.indexOf("return_undef")).flip();
    var out = ByteBuffer.allocate(9 * 4 + 6 + 16 + code.limit()).order(ByteOrder.LITTLE_ENDIAN);
    IntStream.of(random.nextInt(2), random.nextInt(2), 2, 4, 20, 1, 3, 2, code.limit())
        .forEach(out::putInt);
    byte[] description =
        out.put(new byte[] {0, 1, 0, 0, 1, 0}).putLong(7).putLong(3L << 32).put(code).array();
    if (random.nextInt(4) == 0) {
      description[random.nextInt(description.length)] = (byte) random.nextInt();
    }
    return description;
  }
}
