package dev.cloche.services.spi;

import dev.cloche.spi.language.Host;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;

/** RFC 7914's scrypt. Libraries' versions take their memory uncounted, and cannot be stopped. */
final class Scrypt {
  private static final int SALSA_WORDS = 16;

  /** The words of each quarter round: down the columns, then along the rows. */
  private static final int[][] QUARTERS = {
    {0, 4, 8, 12},
    {5, 9, 13, 1},
    {10, 14, 2, 6},
    {15, 3, 7, 11},
    {0, 1, 2, 3},
    {5, 6, 7, 4},
    {10, 11, 8, 9},
    {15, 12, 13, 14}
  };

  private final int cost;
  private final int words;
  private final Host host;

  Scrypt(int cost, int blockSize, Host host) {
    if (Integer.bitCount(cost) != 1) {
      throw new IllegalArgumentException("N must be a power of 2");
    }
    this.cost = cost;
    this.host = host;
    words = 2 * blockSize * SALSA_WORDS;
  }

  byte[] derive(byte[] password, byte[] salt, int parallelism, int length) {
    long heapBytes = (long) Integer.BYTES * words * (cost + parallelism + 2L);
    if (heapBytes > Math.min(host.limits().memoryBytes(), Integer.MAX_VALUE)) {
      throw new IllegalArgumentException("these parameters need more memory than the call may use");
    }
    host.reserveHeap(heapBytes);
    try {
      byte[] blocks =
          Hashes.pbkdf2("SHA-256", password, salt, 1, Integer.BYTES * words * parallelism, host);
      IntBuffer view = ByteBuffer.wrap(blocks).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
      int[] table = new int[cost * words];
      int[] block = new int[words];
      for (int start = 0; start < view.limit(); start += words) {
        view.get(start, block);
        mixThrough(table, block);
        view.put(start, block);
      }
      return Hashes.pbkdf2("SHA-256", password, blocks, 1, length, host);
    } finally {
      host.releaseHeap(heapBytes);
    }
  }

  private void mixThrough(int[] table, int[] block) {
    for (int row = 0; row < cost; row++) {
      System.arraycopy(block, 0, table, row * words, words);
      mix(block);
    }
    for (int step = 0; step < cost; step++) {
      int row = block[words - SALSA_WORDS] & (cost - 1);
      for (int i = 0; i < words; i++) {
        block[i] ^= table[row * words + i];
      }
      mix(block);
    }
  }

  private void mix(int[] block) {
    host.payForBytes((long) Integer.BYTES * words);
    int[] input = block.clone();
    int[] state = Arrays.copyOfRange(input, words - SALSA_WORDS, words);
    for (int piece = 0; piece < words / SALSA_WORDS; piece++) {
      for (int i = 0; i < SALSA_WORDS; i++) {
        state[i] ^= input[piece * SALSA_WORDS + i];
      }
      salsa(state);
      // The even pieces go first, and then the odd ones.
      System.arraycopy(
          state, 0, block, piece / 2 * SALSA_WORDS + piece % 2 * words / 2, SALSA_WORDS);
    }
  }

  private static void salsa(int[] state) {
    int[] x = state.clone();
    for (int doubleRound = 0; doubleRound < 4; doubleRound++) {
      for (int[] at : QUARTERS) {
        x[at[1]] ^= Integer.rotateLeft(x[at[0]] + x[at[3]], 7);
        x[at[2]] ^= Integer.rotateLeft(x[at[1]] + x[at[0]], 9);
        x[at[3]] ^= Integer.rotateLeft(x[at[2]] + x[at[1]], 13);
        x[at[0]] ^= Integer.rotateLeft(x[at[3]] + x[at[2]], 18);
      }
    }
    for (int i = 0; i < SALSA_WORDS; i++) {
      state[i] += x[i];
    }
  }
}
