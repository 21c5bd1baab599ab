package dev.cloche.internal.session;

import dev.cloche.Quotas;
import dev.cloche.SandboxFullException;
import dev.cloche.internal.call.Languages;
import dev.cloche.internal.isolate.SavedState;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.job.Owner;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.Registry;
import dev.cloche.spi.call.Halt;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens and finds sessions and prepared programs. All of them are kept in the heap. */
public final class Sessions {
  private final Registry registry;
  private final Languages languages;
  private final HeapBudget budget;
  private final Function<String, Quotas> quotas;

  public Sessions(
      Registry registry, Languages languages, HeapBudget budget, Function<String, Quotas> quotas) {
    this.registry = registry;
    this.languages = languages;
    this.budget = budget;
    this.quotas = quotas;
  }

  /** Opens a session that has no state yet. */
  public SessionState open(String language, Owner owner, Lifetime lifetime) {
    return open(language, owner, lifetime, null);
  }

  /** Opens a session with the state that another had after its last call that ended. */
  public SessionState fork(SessionState original) {
    return open(original.language(), original.owner(), original.lifetime(), original.stateToFork());
  }

  /** Opens a program that has yet to be loaded. */
  public ProgramState openProgram(JobSpec job, Lifetime lifetime) {
    languages.interpreted(job.tenant(), job.language());
    return register(new ProgramState(registry, budget, job, lifetime));
  }

  public Optional<SessionState> findSession(Owner owner, String id) {
    return registry.find(SessionState.class, owner, id);
  }

  public Optional<ProgramState> findProgram(Owner owner, String id) {
    return registry.find(ProgramState.class, owner, id);
  }

  private SessionState open(
      String language, Owner owner, Lifetime lifetime, @Nullable SavedState state) {
    var session = new SessionState(registry, budget, languages, language, owner, lifetime);
    try {
      session.setState(state);
    } catch (Halt overloaded) {
      throw new SandboxFullException("there is no memory to spare for another session");
    }
    try {
      return register(session);
    } catch (RuntimeException refusal) {
      session.release("");
      throw refusal;
    }
  }

  private <T extends SavedGuest> T register(T guest) {
    return registry.add(guest, quotas.apply(guest.owner().tenant()).maxSessions());
  }
}
