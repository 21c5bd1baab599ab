package dev.cloche.javascript.internal;

import static dev.cloche.javascript.internal.QuickJs.COMPILE_ONLY;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.Limit;
import dev.cloche.javascript.internal.intl.Intl;
import dev.cloche.services.spi.Hashes;
import dev.cloche.services.spi.Services;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.language.GuestValues;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Trap;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.CodingErrorAction;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The functions that host.js documents. A guest may pass them anything. */
final class HostFunctions {
  static final List<String> NAMES =
      List.of(
          "write",
          "readStdin",
          "processInfo",
          "exit",
          "needsContainer",
          "adviceOnMissingModule",
          "randomBytes",
          "randomFractions",
          "encodeUtf8",
          "decodeUtf8",
          "digest",
          "ask",
          "collate",
          "loadPart",
          "awaitReply",
          "memoryCap",
          "promiseState",
          "promiseResult",
          "compile",
          "compileAsync",
          "evaluate",
          "compileModule",
          "evaluateModule",
          "collectGarbage",
          "translate",
          "finish",
          "fail");

  private static final Services PLAIN_SERVICES = Services.COMMON.with(Encodings.SERVICES);

  private static final int MODULE = 1;

  private static final int BACKTRACE_BARRIER = 1 << 6;
  private static final int ALLOW_AWAIT = 1 << 7;
  private static final int MAX_NAME_BYTES = 4096;
  private static final int MAX_SOURCE_BYTES = 32 << 20;

  /** Large inputs are worked through in pieces, so that limits are checked along the way. */
  private static final int PIECE_BYTES = 64 * 1024;

  private final QuickJs js;
  private final Instance memory;
  private final Host host;
  private final Parts platform;
  private @Nullable Outcome outcome;
  private @Nullable Services intlServices;
  private @Nullable Intl intl;

  HostFunctions(QuickJs js, Host host, Parts platform) {
    this.platform = platform;
    this.js = js;
    this.memory = js.instance;
    this.host = host;
  }

  /** What {@code finish} or {@code fail} has reported. */
  @Nullable Outcome outcome() {
    return outcome;
  }

  /** Takes what has been reported, which in a batch is a row's outcome. */
  @Nullable Outcome takeOutcome() {
    Outcome last = outcome;
    outcome = null;
    return last;
  }

  void report(Value value) {
    outcome = Outcome.ok(value);
  }

  long call(String name, long first, long second, long third) {
    return switch (name) {
      case "write" -> write((int) js.toNumber(first), second);
      case "readStdin" -> readStdin();
      case "processInfo" ->
          js.newString(
              Value.of(Map.of("args", host.args(), "env", host.env()), Long.MAX_VALUE).text());
      case "exit" -> throw Halt.exit((int) js.toNumber(first));
      case "needsContainer" -> throw Halt.needsContainer(nameOf(first));
      case "adviceOnMissingModule" -> js.newString(host.adviceOnMissingModule());
      case "randomBytes" -> randomBytes((int) js.toNumber(first));
      case "randomFractions" -> randomFractions((int) js.toNumber(first));
      case "encodeUtf8" -> js.readText(first, this::encodeUtf8);
      case "decodeUtf8" -> js.readBytes(first, this::decodeUtf8);
      case "digest" -> digest(nameOf(first), second);
      case "ask" ->
          js.newString(
              js.readText(
                  first,
                  (address, length) ->
                      (js.toNumber(second) == 0 ? PLAIN_SERVICES : intlServices())
                          .answer(memory, address, length, host)));
      case "collate" -> collate(nameOf(first), second, third);
      case "loadPart" -> js.evaluateBytecode(platform.bytecodeOf(nameOf(first)));
      case "awaitReply" -> awaitReply();
      case "memoryCap" -> js.newNumber((double) host.limits().memoryBytes());
      case "promiseState" -> js.newNumber((int) js.api("JS_PromiseState", first));
      case "promiseResult" -> js.valueFrom("JS_PromiseResult", first);
      case "compile" -> js.evaluate(first, nameOf(second), COMPILE_ONLY | BACKTRACE_BARRIER);
      case "compileAsync" ->
          js.evaluate(first, nameOf(second), COMPILE_ONLY | BACKTRACE_BARRIER | ALLOW_AWAIT);
      case "evaluate" -> js.valueFrom("JS_EvalFunction", js.api("JS_DupValue", first));
      case "compileModule" -> compileModule(first, nameOf(second));
      case "evaluateModule" -> js.evaluate(first, nameOf(second), MODULE);
      case "collectGarbage" -> collectGarbage();

      case "translate" ->
          js.newString(host.runTool(Translator.INSTANCE, js.readText(first, this::sourceAt)));

      case "finish" -> finish(first, (int) js.toNumber(second));
      case "fail" -> fail(first);
      default -> throw new Trap("it called an unknown host function");
    };
  }

  private long write(int descriptor, long data) {
    QuickJs.RangeReader<Long> writer =
        (address, length) -> {
          if (descriptor == 2) {
            host.writeStderr(memory.view(address, length));
          } else {
            host.writeStdout(memory.view(address, length));
          }
          return QuickJs.UNDEFINED;
        };
    return QuickJs.isString(data) ? js.readText(data, writer) : js.readBytes(data, writer);
  }

  private long readStdin() {
    byte[] piece = host.readStdin(PIECE_BYTES);
    return js.newUint8Array(piece.length, target -> target.put(piece));
  }

  private long randomBytes(int count) {
    return js.newUint8Array(count, host::fillRandom);
  }

  private long randomFractions(int count) {
    var seed = ByteBuffer.allocate(Long.BYTES);
    host.fillRandom(seed);
    var fractions = new SplittableRandom(seed.getLong(0));
    return js.newUint8Array(
        count * Double.BYTES,
        target -> {
          while (target.hasRemaining()) {
            target.putDouble(fractions.nextDouble());
          }
        });
  }

  private long encodeUtf8(int address, int length) {
    return js.valueFrom("JS_NewUint8ArrayCopy", address, length);
  }

  /**
   * The interpreter's own decoder takes far less memory, but would let encoded surrogates through.
   */
  private long decodeUtf8(int address, int length) {
    if (isWellFormed(memory.view(address, length))) {
      return js.valueFrom("JS_NewStringLen", address, length);
    }
    ByteBuffer bytes = memory.view(address, length);
    CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
    return js.newStringFromUtf16(length, text -> decoder.decode(bytes, text, true));
  }

  private static boolean isWellFormed(ByteBuffer utf8) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    var piece = CharBuffer.allocate(Math.min(PIECE_BYTES, utf8.remaining()));
    CoderResult result;
    do {
      result = decoder.decode(utf8, piece.clear(), true);
    } while (result.isOverflow());
    return !result.isError();
  }

  private long digest(String algorithm, long data) {
    try {
      byte[] hash =
          js.readBytes(
              data,
              (address, length) -> Hashes.digest(algorithm, memory.view(address, length), host));
      return js.newUint8Array(hash.length, target -> target.put(hash));
    } catch (IllegalArgumentException unknown) {
      return QuickJs.UNDEFINED;
    }
  }

  /** They are apart from the others so that those do not load ICU. */
  private Services intlServices() {
    if (intlServices == null) {
      intlServices = new Services(intl().services());
    }
    return intlServices;
  }

  private Intl intl() {
    if (intl == null) {
      intl = new Intl();
    }
    return intl;
  }

  /** Only the first few thousand characters count. */
  private long collate(String locale, long first, long second) {
    try {
      return js.newNumber(intl().compare(locale, nameOf(first), nameOf(second)));
    } catch (IllegalArgumentException e) {
      throw new Trap("it asked for a collator that there is not");
    } finally {
      host.checkpoint();
    }
  }

  private long awaitReply() {
    host.calls().awaitReply(Long.MAX_VALUE);
    return QuickJs.UNDEFINED;
  }

  private long compileModule(long source, String name) {
    js.free(js.evaluate(source, name, MODULE | COMPILE_ONLY));
    return QuickJs.UNDEFINED;
  }

  private long collectGarbage() {
    js.collectGarbage();
    return QuickJs.UNDEFINED;
  }

  private Value valueAt(int address, int length) {
    return GuestValues.read(memory, address, length, host.limits());
  }

  private long finish(long valueText, int exitCode) {
    outcome =
        exitCode != 0
            ? Outcome.exited(exitCode)
            : Outcome.ok(js.readText(valueText, this::valueAt));
    return QuickJs.UNDEFINED;
  }

  private long fail(long report) {
    outcome =
        Outcome.failed(
            js.readText(
                report, (address, length) -> GuestValues.readError(memory, address, length)));
    return QuickJs.UNDEFINED;
  }

  private String nameOf(long value) {
    return js.readText(
        value, (address, length) -> memory.readString(address, Math.min(length, MAX_NAME_BYTES)));
  }

  private String sourceAt(int address, int length) {
    if (length > MAX_SOURCE_BYTES) {
      throw Halt.limit(Limit.MEMORY, "The source is too large to translate. Shorten it.");
    }
    return memory.readString(address, length);
  }
}
