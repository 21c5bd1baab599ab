package dev.cloche.internal.pipeline;

import dev.cloche.Tier;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Ending;
import dev.cloche.internal.call.ExecutionTier;
import dev.cloche.internal.call.Loan;
import dev.cloche.internal.call.Report;
import dev.cloche.internal.call.Request;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.memory.Account;
import dev.cloche.spi.call.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * The way that every call takes, whether fresh or made in a session, a prepared program or a
 * workspace: {@link Check}, {@link Admit}, {@link Route}, {@linkplain ExecutionTier run}, {@link
 * FallBack}, {@link Audit}, {@link Publish}.
 *
 * <p>The stages up to the start of the run are on the caller's thread, and throw to refuse the
 * call. The rest are on the thread that ran it.
 */
public final class Pipeline {
  private final Check check;
  private final Admit admit;
  private final Route route;
  private final FallBack fallBack;
  private final Audit audit;
  private final Publish publish;
  private final List<Function<JobSpec, Watch>> observers;

  public Pipeline(
      Check check,
      Admit admit,
      Route route,
      FallBack fallBack,
      Audit audit,
      Publish publish,
      List<Function<JobSpec, Watch>> observers) {
    this.observers = observers;
    this.check = check;
    this.admit = admit;
    this.route = route;
    this.fallBack = fallBack;
    this.audit = audit;
    this.publish = publish;
  }

  /** Starts a call, or throws to refuse it. */
  public Call start(Request request) {
    boolean isObserved =
        request.caller() != Request.Caller.CLOCHE && request.mode() != Program.Mode.CHECK;
    return afterChecks(request, isObserved ? observers : List.of(), this::admitAndRun);
  }

  /** Makes a call, and waits for its end. */
  public Report run(Request request) {
    return await(start(request));
  }

  /** Waits for a call's end. An interrupt cancels the call. */
  public Report await(Call call) {
    return publish.await(call);
  }

  /** Checks a request and hands it on, with a record if either step refuses it. */
  public <T> T afterChecks(Request asked, Function<Call, T> next) {
    return afterChecks(asked, List.of(), (call, watches) -> next.apply(call));
  }

  private <T> T afterChecks(
      Request asked,
      List<Function<JobSpec, Watch>> observing,
      BiFunction<Call, List<Watch>, T> next) {
    audit.checkAvailable(asked);
    Request request = asked;
    List<Watch> watches = observing.isEmpty() ? List.of() : new ArrayList<>();
    try {
      request = check.owned(asked);
      for (var observer : observing) {
        watches.add(observer.apply(request.job()));
      }
      return next.apply(check.passed(request, watches), watches);
    } catch (RuntimeException refusal) {
      audit.refused(request, refusal);
      watches.forEach(watch -> watch.refused(refusal));
      throw refusal;
    }
  }

  /** Cancels every call that has not ended. */
  public void cancelAll() {
    admit.cancelAll();
  }

  private Call admitAndRun(Call call, List<Watch> watches) {
    Loan loan = admit.enter(call);
    try {
      route.tierFor(call).start(call, loan, new LaterStages(call, loan, watches));
      return call;
    } catch (RuntimeException | Error e) {
      admit.leave(call, loan);
      call.meter().account().close();
      throw e;
    }
  }

  private final class LaterStages implements ExecutionTier.Sequel {
    private final Call call;
    private final Loan loan;
    private final List<Watch> watches;
    private boolean isAnnounced;
    private volatile boolean hasLeftItsIsolate;

    LaterStages(Call call, Loan loan, List<Watch> watches) {
      this.watches = watches;
      this.call = call;
      this.loan = loan;
    }

    @Override
    public void accept(Ending ending) {
      hasLeftItsIsolate = true;
      fallBack.unlessRunAgain(call, ending, this).ifPresent(this::finish);
    }

    @Override
    public synchronized void beforeEffect(Tier tier) {
      if (hasLeftItsIsolate && tier == Tier.CONTAINER) {
        watches.forEach(Watch::fellBack);
      }
      if (!isAnnounced) {
        loan.beforeEffect();
        audit.started(call, tier);
        isAnnounced = true;
      }
    }

    @Override
    public boolean mayBlock() {
      return loan.mayBlock()
          || !watches.isEmpty()
          || audit.records(call.request())
          || call.request().caller() == Request.Caller.SUBMITTING;
    }

    private void finish(Ending unsettled) {
      Ending ending = loan.settle(unsettled);
      Account account = call.meter().account();
      account.settle(ending.report().heapBytes());
      admit.leave(call, loan);
      audit.ended(call, ending.report());
      account.close();
      watches.forEach(watch -> watch.ended(ending.report()));
      publish.complete(call, ending);
    }
  }
}
