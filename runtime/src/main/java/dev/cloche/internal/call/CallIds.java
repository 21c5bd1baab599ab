package dev.cloche.internal.call;

import java.util.UUID;

/**
 * Makes calls' ids: UUIDs of version 7, which are the time and 74 random bits. An index of wholly
 * random ones would have a database rewrite a page for each audit record.
 */
public final class CallIds {
  private CallIds() {}

  /** Returns a new one. */
  public static String next() {
    UUID random = UUID.randomUUID();
    long high =
        System.currentTimeMillis() << 16 | 0x7000 | (random.getMostSignificantBits() & 0xFFF);
    return new UUID(high, random.getLeastSignificantBits()).toString();
  }
}
