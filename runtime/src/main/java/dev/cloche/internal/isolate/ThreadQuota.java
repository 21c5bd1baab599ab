package dev.cloche.internal.isolate;

import dev.cloche.spi.support.ThreadMaker;
import dev.cloche.spi.wasm.Instance;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the threads that guests start, up to a cap for each tenant and one for all. */
public final class ThreadQuota {
  private static final int MAX_PER_TENANT = 256;

  /** Past this, a tenant gets only a few, up to as many again in all. */
  private static final int MAX_SHARED = 1024;

  private static final int FEW = 8;

  private final ThreadMaker maker;
  private final Map<String, Integer> counts = new HashMap<>();
  private int total;

  public ThreadQuota(ThreadMaker maker) {
    this.maker = maker;
  }

  /** Returns a thread that has started, or null. Its caller gives it back once it has ended. */
  @Nullable Thread start(String tenant, Runnable work) {
    if (!take(tenant)) {
      return null;
    }
    try {
      Thread thread = maker.make("cloche-guest-thread", Instance.SIDE_THREAD_STACK_BYTES, work);
      thread.start();
      return thread;
    } catch (OutOfMemoryError noThread) {
      giveBack(tenant);
      return null;
    }
  }

  synchronized void giveBack(String tenant) {
    total--;
    counts.computeIfPresent(tenant, (unused, count) -> count == 1 ? null : count - 1);
  }

  private synchronized boolean take(String tenant) {
    int held = counts.getOrDefault(tenant, 0);
    if (held >= MAX_PER_TENANT || total >= (held < FEW ? 2 : 1) * MAX_SHARED) {
      return false;
    }
    counts.put(tenant, held + 1);
    total++;
    return true;
  }
}
