package dev.cloche.bindings.internal.keyvalue;

import dev.cloche.RefusalException;
import dev.cloche.spi.support.Units;

/** The most that one tenant and user may store. */
public record Quota(int maxKeys, long maxBytes) {
  /**
   * Refuses a write that would pass the quota. One that adds nothing is let through, so that an
   * owner whose quota has been lowered can get back under it.
   *
   * @param oldEntryBytes the size of the entry that is replaced, or 0 if the key is new
   */
  void check(long keysHeld, long bytesHeld, long oldEntryBytes, long newEntryBytes) {
    if (oldEntryBytes == 0 && keysHeld >= maxKeys) {
      throw new RefusalException("The store's quota is " + maxKeys + " keys. Delete some first.");
    }
    if (newEntryBytes > oldEntryBytes && bytesHeld - oldEntryBytes + newEntryBytes > maxBytes) {
      throw new RefusalException(
          "The store's quota is "
              + Units.bytes(maxBytes)
              + ". Store less, or delete some keys first.");
    }
  }
}
