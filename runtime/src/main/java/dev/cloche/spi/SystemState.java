package dev.cloche.spi;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a guest's system holds outside its memory. The runtime keeps it for as long as the guest.
 */
public interface SystemState {
  /** What has changed in the working directory, by path, with null for a deleted file. */
  Map<String, byte @Nullable []> changedFiles();

  /** Gives back the heap that it reserved. */
  void close();
}
