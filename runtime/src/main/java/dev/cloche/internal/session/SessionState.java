package dev.cloche.internal.session;

import static java.util.Objects.requireNonNull;

import dev.cloche.InvalidJobException;
import dev.cloche.SandboxFullException;
import dev.cloche.SessionBusyException;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Engine;
import dev.cloche.internal.call.JobSpec;
import dev.cloche.internal.call.SavedState;
import dev.cloche.spi.Halt;
import dev.cloche.spi.Language;
import dev.cloche.spi.Program;
import org.jspecify.annotations.Nullable;

/** What is behind a {@link dev.cloche.Session}. */
public final class SessionState extends ParkedGuest {
  private final Engine engine;
  private final Language.Interpreted language;
  private @Nullable Cell current;

  private SessionState(
      Engine engine, Language.Interpreted language, Owner owner, Lifetime lifetime) {
    super(engine, owner, lifetime);
    this.engine = engine;
    this.language = language;
  }

  /** Opens a session that has no state yet. */
  public static SessionState open(Engine engine, String language, Owner owner, Lifetime lifetime) {
    return new SessionState(engine, engine.interpreter(language), owner, lifetime).register(null);
  }

  /** Opens a session with the state that this one had after its last call that ended. */
  public SessionState fork() {
    SavedState shared;
    synchronized (this) {
      beginUse();
      shared = state();
      endUse();
    }
    return new SessionState(engine, language, owner(), lifetime()).register(shared);
  }

  /** The language's name. */
  public String language() {
    return language.name();
  }

  /** Starts the session's next call, with a job that its owner has adopted. */
  public Call admit(JobSpec spec, boolean isAwaited) {
    if (engine.interpreter(spec.language).image() != language.image()) {
      throw new InvalidJobException("language", "must be the session's, which is " + language());
    }
    claim(spec, Program.Mode.CELL);
    Cell cell = nextCell();
    spec.continuity = cell;
    cell.started(engine.admit(spec, isAwaited));
    return requireNonNull(cell.call);
  }

  @Override
  protected String kind() {
    return "session";
  }

  @Override
  protected void release(String message) {
    Call running;
    synchronized (this) {
      super.release(message);
      running = current == null ? null : current.call;
    }
    if (running != null) {
      running.stop(Halt.cancelled(message));
    }
  }

  private synchronized Cell nextCell() {
    checkOpen();
    if (current != null) {
      throw new SessionBusyException();
    }
    current = new Cell();
    return current;
  }

  private SessionState register(@Nullable SavedState state) {
    try {
      setState(state);
    } catch (Halt overloaded) {
      throw new SandboxFullException("there is no memory to spare for another session");
    }
    return engine.holdings().add(this, engine.quotasOf(owner().tenant()).maxSessions());
  }

  private final class Cell extends Use {
    private volatile @Nullable Call call;

    Cell() {
      super(true);
    }

    void started(Call admitted) {
      call = admitted;
      if (!isOpen()) {
        admitted.stop(Halt.cancelled());
      }
    }

    @Override
    public void callEnded() {
      synchronized (SessionState.this) {
        current = null;
        super.callEnded();
      }
    }
  }
}
