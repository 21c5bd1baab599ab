package dev.cloche.internal.session;

import dev.cloche.EndedException;
import dev.cloche.Summary;
import dev.cloche.Tier;
import dev.cloche.internal.call.Parent;
import dev.cloche.internal.job.Owner;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.Terms;
import dev.cloche.internal.storage.GuestState;

/** A session or a prepared program, whether it is in the heap or in a store. */
public interface Kept extends Parent {
  Owner owner();

  /** The name of its language. */
  String language();

  Terms terms();

  boolean isDurable();

  /** Whether it has been neither closed nor ended by time. */
  boolean isOpen();

  /** These three throw {@link EndedException} if it is not open. */
  Summary summary();

  /** What its last call left. Reading it is a use. */
  GuestState state();

  /** Gives it another lifetime, and starts its idle time afresh. */
  void extend(Lifetime lifetime);

  void close();

  @Override
  default Tier tier() {
    return Tier.ISOLATE;
  }
}
