package dev.cloche.spi.wasm;

import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleToLongFunction;

/**
 * SIMD instructions on floats, as in {@link VectorOps}. Widening a float is exact, and so is
 * narrowing these results.
 */
public final class FloatVectorOps {
  private FloatVectorOps() {}

  public static long add(long a, long b, int bits) {
    return compute(a, b, bits, (x, y) -> x + y);
  }

  public static long sub(long a, long b, int bits) {
    return compute(a, b, bits, (x, y) -> x - y);
  }

  public static long mul(long a, long b, int bits) {
    return compute(a, b, bits, (x, y) -> x * y);
  }

  public static long div(long a, long b, int bits) {
    return compute(a, b, bits, (x, y) -> x / y);
  }

  public static long min(long a, long b, int bits) {
    return compute(a, b, bits, NumericOps::f64Min);
  }

  public static long max(long a, long b, int bits) {
    return compute(a, b, bits, NumericOps::f64Max);
  }

  public static long sqrt(long a, int bits) {
    return compute(a, 0, bits, (x, unused) -> Math.sqrt(x));
  }

  public static long ceil(long a, int bits) {
    return compute(a, 0, bits, (x, unused) -> NumericOps.f64Ceil(x));
  }

  public static long floor(long a, int bits) {
    return compute(a, 0, bits, (x, unused) -> NumericOps.f64Floor(x));
  }

  public static long trunc(long a, int bits) {
    return compute(a, 0, bits, (x, unused) -> NumericOps.f64Trunc(x));
  }

  public static long nearest(long a, int bits) {
    return compute(a, 0, bits, (x, unused) -> NumericOps.f64Nearest(x));
  }

  public static long eq(long a, long b, int bits) {
    return VectorOps.unsigned(a, b, bits, (x, y) -> number(x, bits) == number(y, bits) ? -1 : 0);
  }

  public static long lt(long a, long b, int bits) {
    return VectorOps.unsigned(a, b, bits, (x, y) -> number(x, bits) < number(y, bits) ? -1 : 0);
  }

  public static long le(long a, long b, int bits) {
    return VectorOps.unsigned(a, b, bits, (x, y) -> number(x, bits) <= number(y, bits) ? -1 : 0);
  }

  public static long ne(long a, long b, int bits) {
    return ~eq(a, b, bits);
  }

  public static long gt(long a, long b, int bits) {
    return lt(b, a, bits);
  }

  public static long ge(long a, long b, int bits) {
    return le(b, a, bits);
  }

  public static long pmin(long a, long b, int bits) {
    return VectorOps.bitselect(b, a, lt(b, a, bits), bits);
  }

  public static long pmax(long a, long b, int bits) {
    return VectorOps.bitselect(b, a, lt(a, b, bits), bits);
  }

  public static long abs(long a, int bits) {
    return a & ~VectorOps.signs(bits);
  }

  public static long neg(long a, int bits) {
    return a ^ VectorOps.signs(bits);
  }

  public static long convertS(long a, int bits) {
    return VectorOps.signed(a, 0, bits, (x, unused) -> bitsOf((double) x, bits));
  }

  public static long convertU(long a, int bits) {
    return VectorOps.unsigned(a, 0, bits, (x, unused) -> bitsOf((double) x, bits));
  }

  public static long promote(long a) {
    return bitsOf(number(a, Integer.SIZE), Long.SIZE);
  }

  public static long demote(long low, long high, int bits) {
    return narrow(low, high, x -> bitsOf(x, bits));
  }

  public static long truncSatS(long a) {
    return VectorOps.unsigned(a, 0, Integer.SIZE, (x, unused) -> (int) number(x, Integer.SIZE));
  }

  public static long truncSatU(long a) {
    return VectorOps.unsigned(
        a, 0, Integer.SIZE, (x, unused) -> NumericOps.i32TruncSatF64U(number(x, Integer.SIZE)));
  }

  public static long narrowingTruncSatS(long low, long high) {
    return narrow(low, high, x -> (int) x);
  }

  public static long narrowingTruncSatU(long low, long high) {
    return narrow(low, high, NumericOps::i32TruncSatF64U);
  }

  private static long compute(long a, long b, int bits, DoubleBinaryOperator operator) {
    long low = bitsOf(operator.applyAsDouble(number(a, bits), number(b, bits)), bits);
    return bits == Long.SIZE
        ? low
        : pair(
            low,
            bitsOf(operator.applyAsDouble(number(a >> bits, bits), number(b >> bits, bits)), bits));
  }

  private static long narrow(long low, long high, DoubleToLongFunction convert) {
    return pair(
        convert.applyAsLong(number(low, Long.SIZE)), convert.applyAsLong(number(high, Long.SIZE)));
  }

  private static long pair(long low, long high) {
    return (low & 0xFFFFFFFFL) | high << Integer.SIZE;
  }

  private static double number(long lane, int bits) {
    return bits == Long.SIZE ? Double.longBitsToDouble(lane) : Float.intBitsToFloat((int) lane);
  }

  private static long bitsOf(double number, int bits) {
    return bits == Long.SIZE
        ? Double.doubleToRawLongBits(number)
        : Float.floatToRawIntBits((float) number);
  }
}
