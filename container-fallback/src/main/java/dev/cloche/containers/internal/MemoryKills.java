package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cloche.ContainerException;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.time.Instant;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;

/** Tells a kill for memory from any other SIGKILL, which not every engine reports. */
final class MemoryKills {
  private static final int MAX_DIGITS = 18;

  private final Shells shells;
  private final AtomicLong seen = new AtomicLong();

  MemoryKills(Shells shells) {
    this.shells = shells;
  }

  /** Whether there has been one that no earlier call was told of. */
  boolean hasAnother(Instant since) {
    OptionalLong count = count();
    return count.isPresent()
        ? seen.getAndSet(count.getAsLong()) < count.getAsLong()
        : shells.box.hasRunOutOfMemory(since);
  }

  /** The container may have ended, or have no control group that it can see. */
  private OptionalLong count() {
    var answer = new ByteArrayOutputStream();
    try {
      new Errand(shells, "count kills")
          .run(
              Script.KILLS.with().asSupervisor(),
              InputStream.nullInputStream(),
              MAX_DIGITS,
              answer);
      return OptionalLong.of(Long.parseLong(answer.toString(US_ASCII).strip()));
    } catch (ContainerException | NumberFormatException e) {
      return OptionalLong.empty();
    }
  }
}
