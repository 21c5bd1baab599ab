package dev.cloche.spi.wasm;

import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;

/** SIMD instructions on integers. Each takes halves of vectors, and how many bits a lane has. */
public final class VectorOps {
  private VectorOps() {}

  public static long not(long a, int bits) {
    return ~a;
  }

  public static long and(long a, long b, int bits) {
    return a & b;
  }

  public static long andnot(long a, long b, int bits) {
    return a & ~b;
  }

  public static long or(long a, long b, int bits) {
    return a | b;
  }

  public static long xor(long a, long b, int bits) {
    return a ^ b;
  }

  public static long bitselect(long a, long b, long mask, int bits) {
    return (a & mask) | (b & ~mask);
  }

  public static long add(long a, long b, int bits) {
    return ((a & ~signs(bits)) + (b & ~signs(bits))) ^ ((a ^ b) & signs(bits));
  }

  public static long sub(long a, long b, int bits) {
    return ((a | signs(bits)) - (b & ~signs(bits))) ^ ((a ^ ~b) & signs(bits));
  }

  public static long neg(long a, int bits) {
    return sub(0, a, bits);
  }

  public static long mul(long a, long b, int bits) {
    return signed(a, b, bits, (x, y) -> x * y);
  }

  public static long abs(long a, int bits) {
    return signed(a, 0, bits, (x, unused) -> x < 0 ? -x : x);
  }

  public static long popcnt(long a, int bits) {
    return unsigned(a, 0, bits, (x, unused) -> Long.bitCount(x));
  }

  public static long addSatS(long a, long b, int bits) {
    return signed(a, b, bits, (x, y) -> clampS(x + y, bits));
  }

  public static long addSatU(long a, long b, int bits) {
    return unsigned(a, b, bits, (x, y) -> clampU(x + y, bits));
  }

  public static long subSatS(long a, long b, int bits) {
    return signed(a, b, bits, (x, y) -> clampS(x - y, bits));
  }

  public static long subSatU(long a, long b, int bits) {
    return unsigned(a, b, bits, (x, y) -> clampU(x - y, bits));
  }

  public static long minS(long a, long b, int bits) {
    return signed(a, b, bits, Math::min);
  }

  public static long minU(long a, long b, int bits) {
    return unsigned(a, b, bits, Math::min);
  }

  public static long maxS(long a, long b, int bits) {
    return signed(a, b, bits, Math::max);
  }

  public static long maxU(long a, long b, int bits) {
    return unsigned(a, b, bits, Math::max);
  }

  public static long avgrU(long a, long b, int bits) {
    return unsigned(a, b, bits, (x, y) -> (x + y + 1) >> 1);
  }

  public static long q15mulrSatS(long a, long b, int bits) {
    return signed(a, b, bits, (x, y) -> clampS((x * y + 0x4000) >> 15, bits));
  }

  public static long dotS(long a, long b, int bits) {
    return signed(a, b, bits, (x, y) -> (long) (short) x * (short) y + (x >> 16) * (y >> 16));
  }

  public static long extaddPairwiseS(long a, int bits) {
    return signed(a, 0, bits, (x, unused) -> signedLane(x, 0, bits / 2) + (x >> (bits / 2)));
  }

  public static long extaddPairwiseU(long a, int bits) {
    return unsigned(a, 0, bits, (x, unused) -> (x & mask(bits / 2)) + (x >> (bits / 2)));
  }

  public static long shl(long a, int count, int bits) {
    return unsigned(a, 0, bits, (x, unused) -> x << (count & (bits - 1)));
  }

  public static long shrS(long a, int count, int bits) {
    return signed(a, 0, bits, (x, unused) -> x >> (count & (bits - 1)));
  }

  public static long shrU(long a, int count, int bits) {
    return unsigned(a, 0, bits, (x, unused) -> x >>> (count & (bits - 1)));
  }

  public static long eq(long a, long b, int bits) {
    return signed(a, b, bits, (x, y) -> x == y ? -1 : 0);
  }

  public static long ne(long a, long b, int bits) {
    return ~eq(a, b, bits);
  }

  public static long ltS(long a, long b, int bits) {
    return signed(a, b, bits, (x, y) -> x < y ? -1 : 0);
  }

  public static long ltU(long a, long b, int bits) {
    return ltS(a ^ signs(bits), b ^ signs(bits), bits);
  }

  public static long gtS(long a, long b, int bits) {
    return ltS(b, a, bits);
  }

  public static long leS(long a, long b, int bits) {
    return ~ltS(b, a, bits);
  }

  public static long geS(long a, long b, int bits) {
    return ~ltS(a, b, bits);
  }

  public static long gtU(long a, long b, int bits) {
    return ltU(b, a, bits);
  }

  public static long leU(long a, long b, int bits) {
    return ~ltU(b, a, bits);
  }

  public static long geU(long a, long b, int bits) {
    return ~ltU(a, b, bits);
  }

  public static long signedLane(long half, int shift, int bits) {
    return half << (Long.SIZE - shift - bits) >> (Long.SIZE - bits);
  }

  public static long unsignedLane(long half, int shift, int bits) {
    return (half >>> shift) & mask(bits);
  }

  public static long replace(long half, long lane, int shift, int bits) {
    return (half & ~(mask(bits) << shift)) | (lane & mask(bits)) << shift;
  }

  public static long splat(long lane, int bits) {
    return (lane & mask(bits)) * ones(bits);
  }

  public static long extendS(long half, int from, int bits) {
    return gather(2 * bits, shift -> signedLane(half, from + shift / 2, bits));
  }

  public static long extendU(long half, int from, int bits) {
    return gather(2 * bits, shift -> unsignedLane(half, from + shift / 2, bits));
  }

  public static long narrowS(long low, long high, int bits) {
    return gather(bits, shift -> clampS(wideLane(low, high, shift, bits), bits));
  }

  public static long narrowU(long low, long high, int bits) {
    return gather(bits, shift -> clampU(wideLane(low, high, shift, bits), bits));
  }

  /** Picks bytes from four halves. An index past them picks 0. */
  public static long shuffle(long a, long b, long c, long d, long indices) {
    return unsigned(
        indices,
        0,
        Byte.SIZE,
        (index, unused) -> {
          long source =
              switch ((int) index / Long.BYTES) {
                case 0 -> a;
                case 1 -> b;
                case 2 -> c;
                case 3 -> d;
                default -> 0;
              };
          return source >>> (index % Long.BYTES * Byte.SIZE);
        });
  }

  public static int anyTrue(long low, long high, int bits) {
    return (low | high) == 0 ? 0 : 1;
  }

  public static int allTrue(long low, long high, int bits) {
    return (eq(low, 0, bits) | eq(high, 0, bits)) == 0 ? 1 : 0;
  }

  public static int bitmask(long low, long high, int bits) {
    int lanes = Long.SIZE / bits;
    long mask = 0;
    for (int lane = 0; lane < lanes; lane++) {
      int sign = lane * bits + bits - 1;
      mask |= ((low >>> sign) & 1) << lane | ((high >>> sign) & 1) << (lanes + lane);
    }
    return (int) mask;
  }

  static long signed(long a, long b, int bits, LongBinaryOperator operator) {
    return gather(
        bits,
        shift -> operator.applyAsLong(signedLane(a, shift, bits), signedLane(b, shift, bits)));
  }

  static long unsigned(long a, long b, int bits, LongBinaryOperator operator) {
    return gather(
        bits,
        shift -> operator.applyAsLong(unsignedLane(a, shift, bits), unsignedLane(b, shift, bits)));
  }

  static long signs(int bits) {
    return ones(bits) << (bits - 1);
  }

  /** Makes a half from the lane at each shift. */
  private static long gather(int bits, IntToLongFunction laneAt) {
    long half = 0;
    for (int shift = 0; shift < Long.SIZE; shift += bits) {
      half |= (laneAt.applyAsLong(shift) & mask(bits)) << shift;
    }
    return half;
  }

  private static long wideLane(long low, long high, int shift, int bits) {
    return signedLane(shift < Integer.SIZE ? low : high, 2 * shift % Long.SIZE, 2 * bits);
  }

  private static long mask(int bits) {
    return -1L >>> (Long.SIZE - bits);
  }

  private static long ones(int bits) {
    return switch (bits) {
      case 8 -> 0x0101010101010101L;
      case 16 -> 0x0001000100010001L;
      case 32 -> 0x0000000100000001L;
      default -> 1;
    };
  }

  private static long clampS(long value, int bits) {
    return Math.max(~mask(bits - 1), Math.min(value, mask(bits - 1)));
  }

  private static long clampU(long value, int bits) {
    return Math.max(0, Math.min(value, mask(bits)));
  }
}
