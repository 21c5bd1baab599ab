package dev.cloche.internal.session;

import dev.cloche.InvalidJobException;
import dev.cloche.SessionBusyException;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Languages;
import dev.cloche.internal.call.Loan;
import dev.cloche.internal.isolate.SavedState;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.job.Owner;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.Registry;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.language.Language;
import org.jspecify.annotations.Nullable;

/** What is behind a {@link dev.cloche.Session}. It lends its state to one call at a time. */
public final class SessionState extends SavedGuest {
  private final Languages languages;
  private final Language.Interpreted language;
  private @Nullable Call current;

  SessionState(
      Registry registry,
      HeapBudget budget,
      Languages languages,
      String language,
      Owner owner,
      Lifetime lifetime) {
    super(registry, budget, owner, lifetime);
    this.languages = languages;
    this.language = languages.interpreted(owner.tenant(), language);
  }

  /** The language's name. */
  public String language() {
    return language.name();
  }

  @Override
  public String kind() {
    return "session";
  }

  @Override
  public JobSpec adopt(JobSpec job) {
    return job.with(job.identity().adoptedBy(owner()));
  }

  @Override
  public Loan lend(Call call) {
    if (languages.interpreted(owner().tenant(), call.job().language()).image()
        != language.image()) {
      throw new InvalidJobException("language", "must be the session's, which is " + language());
    }
    refuseScript(call.job());
    synchronized (this) {
      checkOpen();
      if (current != null) {
        throw new SessionBusyException();
      }
      current = call;
      return new Cell();
    }
  }

  /** The state after its last call that ended. Reading it is a use. */
  synchronized @Nullable SavedState stateToFork() {
    checkOpen();
    touch();
    return state();
  }

  @Override
  protected void release(String message) {
    Call running;
    synchronized (this) {
      super.release(message);
      running = current;
    }
    if (running != null) {
      running.stop(Halt.cancelled(message));
    }
  }

  private final class Cell extends Use {
    Cell() {
      super(true);
    }

    @Override
    public void giveBack() {
      synchronized (SessionState.this) {
        current = null;
        super.giveBack();
      }
    }
  }
}
