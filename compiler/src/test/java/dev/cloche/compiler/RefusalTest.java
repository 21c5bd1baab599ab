package dev.cloche.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.compiler.spi.CompiledModule;
import dev.cloche.compiler.spi.InvalidModuleException;
import dev.cloche.spi.wasm.Trap;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (memory 1 1 shared)                                   | threads
          (memory 1) (memory 1)                                 | multiple memories
          (memory i64 1)                                        | memory64
          (import "env" "launch" (func))                        | function env.launch, which was not granted
          (import "env" "memory" (memory 1))                    | memory env.memory, which was not granted
          (memory 40000)                                        | 2 GiB of memory
          (table 2000000 funcref)                               | 1,000,000 initial table entries
          """)
  void aModuleIsRefusedByName(String fields, String cause) {
    assertRefused(Wat.assemble("(module " + fields + ")"), cause);
  }

  @ParameterizedTest
  @CsvSource({
    "'', not a WebAssembly module",
    "0061736d0d000100, component model",
    "0061736d010000000103015f00, garbage collection",
    "0061736d010000000905010570010b, type mismatch in a constant expression",
    "0061736d0100000009070105700141070b, type mismatch in a constant expression",
    "0061736d010000000105016000017f030201000404017000000a07010500fc107e0b, unknown table 126",
    "0061736d010000000106016001630000, typed function references",
    "0061736d0100000001070160ffffffff07, a count of 2147483647",
    "0061736d010000000b070101ffffffff07, a count of 2147483647",
    "0061736d01000000010401600000030201000a08010601e8fe027f0b, locals in one function"
  })
  void aTinyModuleCannotMakeTheParserAllocate(String hex, String cause) {
    assertRefused(HexFormat.of().parseHex(hex), cause);
  }

  @Test
  void aDamagedModuleCompilesOrIsRefused() {
    byte[] sound = Wat.assemble(new ProgramGenerator(1).module());
    var random = new Random(1);
    int refused = 0;
    for (int i = 0; i < 400; i++) {
      byte[] damaged = sound.clone();
      damaged[random.nextInt(i % 2 == 0 ? 400 : damaged.length)] = (byte) random.nextInt(256);
      try {
        CompiledModule.compile(damaged, Machine.WHOLE);
      } catch (InvalidModuleException | Trap e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(1, 399);
  }

  private static void assertRefused(byte[] wasm, String cause) {
    assertThatThrownBy(() -> CompiledModule.compile(wasm, Machine.WHOLE))
        .isInstanceOf(InvalidModuleException.class)
        .hasMessageContaining(cause);
  }
}
