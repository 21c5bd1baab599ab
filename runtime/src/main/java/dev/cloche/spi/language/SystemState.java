package dev.cloche.spi.language;

import dev.cloche.spi.support.StateWriter;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a guest's system holds outside its memory, during one call. */
public interface SystemState {
  /** What has changed in the working directory, by path, with null for a deleted file. */
  Map<String, byte @Nullable []> changedFiles();

  /** Captures it for later calls. After this it may only be closed. */
  Saved save();

  /** Gives back the heap that it reserved. */
  void close();

  /** A system between calls. Immutable. */
  interface Saved {
    /** The heap that it takes. */
    long heapBytes();

    /** Returns an independent copy for a call, which adds that call's own files. */
    SystemState restore(Host host);

    /** Writes it, for {@link Build#readSystem}. */
    void write(StateWriter out);
  }
}
