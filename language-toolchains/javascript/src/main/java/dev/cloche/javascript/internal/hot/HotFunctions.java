package dev.cloche.javascript.internal.hot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cloche.compiler.spi.CompiledModule;
import dev.cloche.compiler.spi.CompiledSideModule;
import dev.cloche.compiler.spi.CompilerOptions;
import dev.cloche.compiler.spi.InvalidModuleException;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.support.BoundedCache;
import dev.cloche.spi.support.Records;
import dev.cloche.spi.support.Resources;
import dev.cloche.spi.wasm.MainSymbols;
import dev.cloche.spi.wasm.SideModule;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Decides which functions are worth compiling, and keeps each tenant's code.
 *
 * <p>New code is slow until HotSpot has compiled it in turn, so a function must have run for some
 * milliseconds first, in any of its tenant's calls. Later calls then get its code almost at once. A
 * seeded call goes by its own samples alone, so that its fuel does not depend on what is kept here.
 */
public final class HotFunctions {
  /** The name of a file that the build puts beside the image. */
  public static final String TOOLKIT = "toolkit.json";

  private static final String SYMBOLS = "symbols.json";

  /** A description may be this long. */
  public static final int MAX_DESCRIPTION_BYTES = GuestFunction.MAX_DESCRIPTION_BYTES;

  private static final System.Logger LOG = System.getLogger(HotFunctions.class.getName());
  private static final long CACHE_BYTES = Math.min(128 << 20, Runtime.getRuntime().maxMemory() / 8);
  private static final int SAMPLES_TO_COMPILE = 1000;
  private static final int SAMPLES_A_BYTE = 2;

  /** For a class loader, and for what HotSpot makes of each byte of a class. */
  private static final int MODULE_BYTES = 32 << 10;

  private static final int BYTES_A_CLASS_BYTE = 8;

  /** Twice the usual, since HotSpot never inlines the slow paths, which are half of the code. */
  private static final int WHOLE_WEIGHT = 7000;

  private static final int REGION_WEIGHT = 5000;

  /** Which functions are compiled: the system property {@code cloche.javascript.compile}. */
  public enum Policy {
    HOT,
    ALL,
    NONE
  }

  /** A function's code, or nothing if it is left to the interpreter. */
  public record Compiled(@Nullable SideModule module, int cacheCount, long bytes) {}

  /** Read when the first function is compiled. */
  private static final class Interpreter {
    static final Toolkit KIT = read(TOOLKIT, Toolkit.class);
    static final MainSymbols EXPORTS = read(SYMBOLS, MainSymbols.class);

    private static <T extends Record> T read(String name, Class<T> type) {
      return Records.fromJson(
          Resources.bytes(HotFunctions.class, "/dev/cloche/javascript/image/" + name), type);
    }
  }

  private final Policy policy;
  private final BoundedCache<AtomicLong> samples = new BoundedCache<>(8 << 20, unused -> 0);
  private final BoundedCache<Compiled> code = new BoundedCache<>(CACHE_BYTES, Compiled::bytes);

  /** With the policy that the system property names. */
  public HotFunctions() {
    this(
        Policy.valueOf(
            System.getProperty("cloche.javascript.compile", "hot").toUpperCase(Locale.ROOT)));
  }

  public HotFunctions(Policy policy) {
    this.policy = policy;
  }

  public Policy policy() {
    return policy;
  }

  /** What compiled functions link against. */
  public static MainSymbols symbols() {
    return Interpreter.EXPORTS;
  }

  /**
   * Returns a function's code, or null if it is too soon.
   *
   * @param ownSamples how many the function has had in this guest
   * @param newSamples how many of those have not been told before
   */
  public @Nullable Compiled find(
      byte[] description, int ownSamples, int newSamples, Allowance allowance, Host host) {
    String key = new String(description, ISO_8859_1);
    long needed =
        policy == Policy.ALL ? 0 : SAMPLES_TO_COMPILE + (long) SAMPLES_A_BYTE * description.length;
    long seen =
        host.isSeeded()
            ? ownSamples
            : samples.get(host.tenant(), key, AtomicLong::new).addAndGet(newSamples);
    if (seen < needed || (allowance.isSpent() && !host.isSeeded())) {
      return host.isSeeded() ? null : code.find(host.tenant(), key);
    }
    return code.get(host.tenant(), key, () -> allowance.spendOn(() -> compile(description, host)));
  }

  private static Compiled compile(byte[] description, Host host) {
    try {
      Translation.Output output = Translation.of(description, Interpreter.KIT, host::checkpoint);
      long heapBytes = CompiledModule.heapToCompile(output.wasm());
      host.reserveHeap(heapBytes);
      try {
        return load(output, host);
      } finally {
        host.releaseHeap(heapBytes);
      }
    } catch (Uncompilable | InvalidModuleException e) {
      LOG.log(System.Logger.Level.DEBUG, "A function stays interpreted: {0}", e.getMessage());
      return new Compiled(null, 0, 0);
    }
  }

  private static Compiled load(Translation.Output output, Host host) {
    var options =
        CompilerOptions.named("dev.cloche.javascript.hot.Function")
            .asInterpreter()
            .withWeights(WHOLE_WEIGHT, REGION_WEIGHT)
            .withCheckpoint(host::checkpoint);
    var side = CompiledSideModule.compile(output.wasm(), symbols(), options);
    long classBytes =
        side.module().classes().values().stream().mapToLong(type -> type.length).sum();
    return new Compiled(
        side.load(SideModule.ANY_NUMBER, HotFunctions.class.getClassLoader()),
        output.cacheCount(),
        MODULE_BYTES + BYTES_A_CLASS_BYTE * classBytes);
  }
}
