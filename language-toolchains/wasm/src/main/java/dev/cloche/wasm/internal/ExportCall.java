package dev.cloche.wasm.internal;

import dev.cloche.spi.call.Halt;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Layout;
import dev.cloche.spi.wasm.Layout.Callee;
import dev.cloche.spi.wasm.Layout.Signature;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Calls an exported function with numbers. Integers may be given signed or not, and return signed.
 */
final class ExportCall {
  private final String name;
  private final Callee callee;
  private final Signature signature;

  ExportCall(String name, Callee callee, Layout layout) {
    this.name = name;
    this.callee = callee;
    signature = layout.signatures().get(callee.signature());
    if (!(signature.parameters() + signature.results()).matches("[IJFD]*")) {
      throw refusal("takes or returns a reference or a vector, and only numbers can cross");
    }
  }

  /** Takes a list of numbers, or null for none. */
  long[] argumentsFrom(@Nullable Object input) {
    List<?> given =
        input == null ? List.of() : input instanceof List<?> list ? list : List.of(input);
    String types = signature.parameters();
    if (given.size() != types.length()) {
      throw refusal("takes " + types.length() + " arguments, but was given " + given.size());
    }
    return IntStream.range(0, given.size())
        .mapToLong(i -> bitsOf(given.get(i), types.charAt(i), i + 1))
        .toArray();
  }

  @Nullable Object run(Instance instance, long[] arguments) {
    long first = instance.call(callee, arguments);
    String types = signature.results();
    List<Number> results =
        IntStream.range(0, types.length())
            .mapToObj(i -> numberOf(i == 0 ? first : instance.value(i), types.charAt(i)))
            .toList();
    return results.isEmpty() ? null : results.size() == 1 ? results.get(0) : results;
  }

  private long bitsOf(@Nullable Object argument, char type, int position) {
    if (argument instanceof Number number && (type == 'F' || type == 'D')) {
      return type == 'F'
          ? Float.floatToRawIntBits(number.floatValue())
          : Double.doubleToRawLongBits(number.doubleValue());
    }
    int width = type == 'I' ? Integer.SIZE : Long.SIZE;
    if (argument instanceof Integer || argument instanceof Long || argument instanceof BigInteger) {
      var integer =
          argument instanceof BigInteger big
              ? big
              : BigInteger.valueOf(((Number) argument).longValue());
      if (integer.bitLength() <= (integer.signum() < 0 ? width - 1 : width)) {
        return integer.longValue();
      }
    }
    throw refusal(
        "needs "
            + (type == 'I' || type == 'J' ? "an integer of " + width + " bits" : "a number")
            + " as argument "
            + position);
  }

  private static Number numberOf(long bits, char type) {
    return switch (type) {
      case 'I' -> Integer.valueOf((int) bits);
      case 'J' -> Long.valueOf(bits);
      case 'F' -> Double.valueOf(Float.intBitsToFloat((int) bits));
      default -> Double.valueOf(Double.longBitsToDouble(bits));
    };
  }

  private Halt refusal(String problem) {
    return WasmGuest.refusal("InvalidCall", "The function " + name + " " + problem + ".");
  }
}
