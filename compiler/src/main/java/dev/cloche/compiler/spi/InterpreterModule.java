package dev.cloche.compiler.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cloche.InvalidStateException;
import dev.cloche.spi.language.Build;
import dev.cloche.spi.support.Digests;
import dev.cloche.spi.support.Records;
import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.support.StateWriter;
import dev.cloche.spi.wasm.BundledImage;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.MainSymbols;
import dev.cloche.spi.wasm.Registers;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * An interpreter's Wasm with its classes: either those that {@link ImageBuild} put in a jar, or
 * those of an earlier release's Wasm, compiled now.
 *
 * @param name changes with the Wasm, and with the numbers that the compiler gives its functions
 * @param image has the module's code, and any state of it
 */
public record InterpreterModule(
    Supplier<String> name,
    Supplier<byte[]> wasm,
    Supplier<Image> image,
    Supplier<MainSymbols> symbols) {
  static final String WASM = "module.wasm";
  static final String NAME = "module.txt";
  static final String SYMBOLS = "symbols.json";

  /** The one whose files are in a folder of a class's jar. Each is read when it is first needed. */
  public static InterpreterModule bundled(BundledImage image, Function<String, byte[]> files) {
    var symbols = new AtomicReference<@Nullable MainSymbols>();
    return new InterpreterModule(
        () -> new String(files.apply(NAME), UTF_8),
        () -> files.apply(WASM),
        image::get,
        () ->
            requireNonNull(
                symbols.updateAndGet(
                    known ->
                        known != null
                            ? known
                            : Records.fromJson(files.apply(SYMBOLS), MainSymbols.class))));
  }

  /** The first part of a {@link Build}. */
  public Build.Part part() {
    return new Build.Part(name.get(), Map.of(WASM, wasm));
  }

  /** The loader of its classes, which side modules call. */
  public ClassLoader classes() {
    return image.get().code().getClass().getClassLoader();
  }

  /**
   * Returns a stored build's module, which is this one unless its Wasm differs. Compiling takes
   * seconds.
   */
  public InterpreterModule orThatOf(Build.Stored other, CompilerOptions options) {
    StateReader.require(!other.partNames().isEmpty(), "its build has no interpreter");
    String wanted = other.partNames().get(0);
    if (wanted.equals(name.get())) {
      return this;
    }
    byte[] bytes = other.read(wanted).getOrDefault(WASM, new byte[0]);
    try {
      var main = CompiledMainModule.compile(bytes, options.asInterpreter());
      if (!nameOf(bytes, main).equals(wanted)) {
        throw new InvalidStateException(
            "the stored state's interpreter is not as this release would compile it");
      }
      Image compiled = main.module().load(options.hosts().get(0).getClassLoader());
      MainSymbols offered = main.symbols();
      return new InterpreterModule(() -> wanted, () -> bytes, () -> compiled, () -> offered);
    } catch (InvalidModuleException e) {
      throw new InvalidStateException(
          "the stored state's interpreter cannot be compiled: " + e.getMessage());
    }
  }

  /** A guest's tables hold its functions' numbers, so those are a part of its state's meaning. */
  static String nameOf(byte[] wasm, CompiledMainModule main) {
    MessageDigest digest = Digests.sha256();
    digest.update(wasm);
    var out = new StateWriter(digest::update);
    Registers registers = main.module().snapshot().registers();
    LongStream.of(registers.globals()).forEach(out::number);
    registers.tables().forEach(table -> IntStream.of(table).forEach(out::number));
    new TreeMap<>(main.symbols().functions())
        .values()
        .forEach(function -> out.number(function.reference()));
    out.cut();
    return "module-" + HexFormat.of().formatHex(digest.digest(), 0, 16);
  }
}
