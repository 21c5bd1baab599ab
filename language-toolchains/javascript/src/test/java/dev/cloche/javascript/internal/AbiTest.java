package dev.cloche.javascript.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.spi.wasm.Import;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * A stored guest needs what its version's file lists. That file never changes: for more, add a
 * version.
 */
class AbiTest {
  static Set<String> served() {
    Set<String> needs = new TreeSet<>();
    needs.add("files from " + FileFunctions.FIRST_NUMBER);
    number("function", HostFunctions.NAMES, needs);
    number("file function", FileFunctions.NAMES, needs);
    number("entry", List.of(Entry.values()), needs);
    List<Class<?>> hosts = QuickJsBuild.options().hosts();
    for (Class<?> host : hosts) {
      for (Method method : host.getMethods()) {
        Import given = method.getAnnotation(Import.class);
        if (given != null) {
          needs.add(
              given.value()
                  + MethodType.methodType(method.getReturnType(), method.getParameterTypes()));
        }
      }
    }
    return needs;
  }

  private static void number(String kind, List<?> items, Set<String> needs) {
    IntStream.range(0, items.size()).forEach(i -> needs.add(kind + " " + i + " " + items.get(i)));
  }

  @Test
  void everyVersionIsStillServed() throws IOException {
    for (int version = 1; version <= QuickJsBuild.ABI; version++) {
      List<String> needed =
          Files.readAllLines(Path.of("src/test/resources/abi-" + version + ".txt"));
      assertThat(served()).containsAll(needed);
      if (version == QuickJsBuild.ABI) {
        assertThat(needed).containsAll(served());
      }
    }
  }
}
