package dev.cloche.internal.session;

import dev.cloche.SessionBusyException;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Ending;
import dev.cloche.internal.call.Languages;
import dev.cloche.internal.call.Loan;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.memory.Account;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.registry.OwnedResource;
import dev.cloche.internal.registry.Registry;
import dev.cloche.internal.registry.Terms;
import dev.cloche.internal.storage.GuestState;
import dev.cloche.spi.call.Halt;
import org.jspecify.annotations.Nullable;

/** A session or a prepared program in the heap, where it counts against the memory budget. */
final class HeapGuest extends OwnedResource implements Kept {
  /** Its own objects, its id and its alarm. */
  private static final int OVERHEAD_BYTES = 720;

  /** The job that was prepared, less what only its top level needed. */
  final @Nullable JobSpec template;

  private final Kind kind;
  private final Languages languages;
  private final String language;
  private final Account account;
  private GuestState state = GuestState.NONE;

  /** The call that will replace the state. A program's other calls run on when it is closed. */
  private @Nullable Call current;

  HeapGuest(
      Registry registry,
      HeapBudget budget,
      Languages languages,
      Kind kind,
      JobSpec job,
      Terms terms) {
    super(registry, job.owner(), terms);
    this.kind = kind;
    this.languages = languages;
    language = languages.interpreted(job.tenant(), job.language()).name();
    template = kind == Kind.PROGRAM ? job.withoutProgram() : null;
    account = budget.open(job.tenant());
  }

  @Override
  public String kind() {
    return kind.title;
  }

  @Override
  public String language() {
    return language;
  }

  @Override
  public boolean isDurable() {
    return false;
  }

  @Override
  public JobSpec adopt(JobSpec job) {
    return kind.adopt(job, owner());
  }

  @Override
  public synchronized GuestState state() {
    checkOpen();
    touch();
    return state;
  }

  @Override
  public synchronized Loan lend(Call call) {
    checkOpen();
    if (current != null) {
      throw new SessionBusyException();
    }
    var use = new Use(call, state);
    current = use.lasts() ? call : null;
    beginUse();
    return use;
  }

  /** Sets its first state, or throws a {@link Halt}. */
  void begin(GuestState first) {
    account.reserveForWaiting(heapBytesOf(first));
    replace(first);
  }

  @Override
  protected void release(String message) {
    Call running;
    synchronized (this) {
      account.close();
      state = GuestState.NONE;
      running = current;
    }
    if (running != null) {
      running.stop(Halt.cancelled(message));
    }
  }

  private synchronized void replace(GuestState next) {
    if (!isOpen()) {
      throw Halt.cancelled();
    }
    account.settle(heapBytesOf(next));
    state = next;
  }

  private long heapBytesOf(GuestState held) {
    return OVERHEAD_BYTES + terms().metadata().heapBytes() + held.heapBytes();
  }

  private final class Use extends StateLoan {
    private boolean isKept;

    Use(Call call, GuestState before) {
      super(call, HeapGuest.this, before, languages);
    }

    @Override
    void keep(GuestState after, FinishedGuest guest) {
      guest.reserveForWaiting(Math.max(0, after.heapBytes() - before.heapBytes()));
      replace(after);
      isKept = true;
    }

    @Override
    public void beforeEffect() {
      hasActed = true;
    }

    @Override
    public Ending settle(Ending ending) {
      if (!isKept && endsSuspension(ending)) {
        synchronized (HeapGuest.this) {
          if (isOpen()) {
            replace(before.rolledBack());
          }
        }
      }
      return ending;
    }

    @Override
    public void giveBack() {
      synchronized (HeapGuest.this) {
        current = null;
        endUse();
      }
    }
  }
}
