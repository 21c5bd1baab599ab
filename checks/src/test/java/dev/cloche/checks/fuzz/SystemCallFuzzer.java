package dev.cloche.checks.fuzz;

import dev.cloche.Job;
import dev.cloche.checks.OneStep;
import dev.cloche.python.internal.Python;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.language.Guest;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.Language;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Import;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.wasi.spi.FileTree;
import dev.cloche.wasi.spi.WasiPaths;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Stands for a guest that has taken over CPython: it calls any import of WASI, Emscripten or
 * Pyodide with any arguments. Its program's first bytes go into memory, and the rest pick the
 * calls.
 */
public final class SystemCallFuzzer implements Language.Compiled {
  private static final String NAME = "system-calls";
  private static final int DATA_BYTES = 96;

  /** In the C stack, which holds nothing between calls. */
  private static final int DATA_ADDRESS = 8 << 20;

  private record Offer(Object host, Method method) {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    Guests.run(
        Job.of(NAME, Base64.getEncoder().encodeToString(bytes))
            .file("a/b", "given")
            .stdin("typed")
            .timeout(Duration.ofMillis(50)));
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<String> aliases() {
    return List.of();
  }

  @Override
  public Image imageOf(Program program, Host host) {
    return new Python().image();
  }

  @Override
  public Guest attach(Instance instance, Host host) {
    new Python().attach(instance, host);
    return new OneStep(
        program -> {
          try {
            return callAll(ByteBuffer.wrap(program.module()), offers(instance, host), instance);
          } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException unchecked
                ? unchecked
                : new IllegalStateException(e);
          } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
          }
        });
  }

  private static int callAll(ByteBuffer input, List<Offer> offers, Instance instance)
      throws ReflectiveOperationException {
    byte[] data = new byte[Math.min(DATA_BYTES, input.remaining())];
    input.get(data);
    instance.write(DATA_ADDRESS, data);
    // A vector of two buffers, which chance would seldom make.
    instance
        .writableView(DATA_ADDRESS + DATA_BYTES, 16)
        .putInt(DATA_ADDRESS)
        .putInt(9)
        .putInt(DATA_ADDRESS + 32)
        .putInt(40);
    int calls = 0;
    for (; input.hasRemaining(); calls++) {
      Offer offer = offers.get(next(input) % offers.size());
      offer
          .method()
          .invoke(
              offer.host(),
              Stream.of(offer.method().getParameterTypes())
                  .map(type -> argument(type, input, instance))
                  .toArray());
    }
    return calls;
  }

  private static List<Offer> offers(Instance instance, Host host)
      throws ReflectiveOperationException {
    Field linked = Instance.class.getDeclaredField("hosts");
    linked.setAccessible(true);
    var paths = new WasiPaths(instance, host, FileTree.EMPTY);
    paths.preopen();
    return Stream.concat(Stream.of((Object[]) linked.get(instance)), Stream.of(paths))
        .flatMap(
            each ->
                Stream.of(each.getClass().getMethods())
                    .filter(method -> method.isAnnotationPresent(Import.class))
                    .sorted(Comparator.comparing(Method::toString))
                    .map(method -> new Offer(each, method)))
        .toList();
  }

  /** Most are small numbers or addresses of the data, and the rest are near the edges. */
  private static Object argument(Class<?> type, ByteBuffer input, Instance instance) {
    int choice = next(input);
    long[] edges = {
      -1,
      -100,
      Integer.MAX_VALUE,
      Integer.MIN_VALUE,
      Long.MAX_VALUE,
      Long.MIN_VALUE,
      instance.size() - 2L,
      1 << 20
    };
    long bits =
        choice < 100
            ? choice
            : choice < 230
                ? DATA_ADDRESS + choice - 100L
                : choice < 246
                    ? edges[choice % edges.length]
                    : (long) (byte) next(input) << next(input);
    if (type == double.class) {
      return choice == 255 ? Double.NaN : (double) bits;
    }
    return type == long.class ? (Object) bits : (Object) (int) bits;
  }

  private static int next(ByteBuffer input) {
    return input.hasRemaining() ? input.get() & 0xFF : 0;
  }
}
