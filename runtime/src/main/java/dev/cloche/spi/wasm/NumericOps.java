package dev.cloche.spi.wasm;

/**
 * Numeric instructions that neither the JVM nor its library has.
 *
 * <p>Nothing here may call {@code compareUnsigned}, which JDK 17's C2 can miscompile (JDK-8376400).
 */
public final class NumericOps {
  private static final double TWO_TO_31 = 0x1p31;
  private static final double TWO_TO_32 = 0x1p32;
  private static final double TWO_TO_63 = 0x1p63;
  private static final double TWO_TO_64 = 0x1p64;

  private NumericOps() {}

  public static int i32DivS(int a, int b) {
    if (b == -1 && a == Integer.MIN_VALUE) {
      throw overflow();
    }
    return a / divisor(b);
  }

  public static int i32DivU(int a, int b) {
    return Integer.divideUnsigned(a, divisor(b));
  }

  public static int i32RemS(int a, int b) {
    return a % divisor(b);
  }

  public static int i32RemU(int a, int b) {
    return Integer.remainderUnsigned(a, divisor(b));
  }

  public static long i64DivS(long a, long b) {
    if (b == -1 && a == Long.MIN_VALUE) {
      throw overflow();
    }
    return a / divisor(b);
  }

  public static long i64DivU(long a, long b) {
    return Long.divideUnsigned(a, divisor(b));
  }

  public static long i64RemS(long a, long b) {
    return a % divisor(b);
  }

  public static long i64RemU(long a, long b) {
    return Long.remainderUnsigned(a, divisor(b));
  }

  // Java may change a NaN's bits in these, which Wasm forbids.

  public static float f32Abs(float a) {
    return f32Copysign(a, 0);
  }

  public static float f32Neg(float a) {
    return Float.intBitsToFloat(Float.floatToRawIntBits(a) ^ Integer.MIN_VALUE);
  }

  public static float f32Copysign(float a, float b) {
    return Float.intBitsToFloat(
        (Float.floatToRawIntBits(a) & Integer.MAX_VALUE)
            | (Float.floatToRawIntBits(b) & Integer.MIN_VALUE));
  }

  public static double f64Abs(double a) {
    return f64Copysign(a, 0);
  }

  public static double f64Neg(double a) {
    return Double.longBitsToDouble(Double.doubleToRawLongBits(a) ^ Long.MIN_VALUE);
  }

  public static double f64Copysign(double a, double b) {
    return Double.longBitsToDouble(
        (Double.doubleToRawLongBits(a) & Long.MAX_VALUE)
            | (Double.doubleToRawLongBits(b) & Long.MIN_VALUE));
  }

  // Java passes a signalling NaN through these, where Wasm wants a quiet one.

  public static double f64Ceil(double a) {
    return quiet(Math.ceil(a));
  }

  public static double f64Floor(double a) {
    return quiet(Math.floor(a));
  }

  public static double f64Trunc(double a) {
    return a < 0 ? Math.ceil(a) : f64Floor(a);
  }

  public static double f64Nearest(double a) {
    return quiet(Math.rint(a));
  }

  public static double f64Min(double a, double b) {
    return quiet(Math.min(a, b));
  }

  public static double f64Max(double a, double b) {
    return quiet(Math.max(a, b));
  }

  public static float f32Min(float a, float b) {
    return (float) f64Min(a, b);
  }

  public static float f32Max(float a, float b) {
    return (float) f64Max(a, b);
  }

  public static int i32TruncF64S(double a) {
    return (int) truncatable(a, -TWO_TO_31 - 1, TWO_TO_31);
  }

  public static int i32TruncF64U(double a) {
    return (int) (long) truncatable(a, -1, TWO_TO_32);
  }

  public static long i64TruncF64S(double a) {
    return (long) truncatable(a, Math.nextDown(-TWO_TO_63), TWO_TO_63);
  }

  public static long i64TruncF64U(double a) {
    return i64TruncSatF64U(truncatable(a, -1, TWO_TO_64));
  }

  public static int i32TruncSatF64U(double a) {
    return (int) Math.max(0, Math.min((long) a, 0xFFFFFFFFL));
  }

  public static long i64TruncSatF64U(double a) {
    return a >= TWO_TO_63 ? (long) (a - TWO_TO_63) | Long.MIN_VALUE : Math.max(0, (long) a);
  }

  // Halving keeps the lowest bit, so that the result is rounded once.

  public static float f32ConvertI64U(long a) {
    return a >= 0 ? (float) a : (float) ((a >>> 1) | (a & 1)) * 2;
  }

  public static double f64ConvertI64U(long a) {
    return a >= 0 ? (double) a : (double) ((a >>> 1) | (a & 1)) * 2;
  }

  private static double quiet(double a) {
    return Double.isNaN(a) ? Double.NaN : a;
  }

  private static double truncatable(double a, double above, double below) {
    if (a > above && a < below) {
      return a;
    }
    throw Double.isNaN(a) ? new Trap("invalid conversion to integer") : overflow();
  }

  private static int divisor(int b) {
    if (b == 0) {
      throw divisionByZero();
    }
    return b;
  }

  private static long divisor(long b) {
    if (b == 0) {
      throw divisionByZero();
    }
    return b;
  }

  private static Trap divisionByZero() {
    return new Trap("integer divide by zero");
  }

  private static Trap overflow() {
    return new Trap("integer overflow");
  }
}
