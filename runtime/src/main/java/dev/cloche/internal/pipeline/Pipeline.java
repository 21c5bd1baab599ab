package dev.cloche.internal.pipeline;

import dev.cloche.Tier;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Ending;
import dev.cloche.internal.call.ExecutionTier;
import dev.cloche.internal.call.Loan;
import dev.cloche.internal.call.Report;
import dev.cloche.internal.call.Request;
import dev.cloche.internal.memory.Account;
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

  public Pipeline(
      Check check, Admit admit, Route route, FallBack fallBack, Audit audit, Publish publish) {
    this.check = check;
    this.admit = admit;
    this.route = route;
    this.fallBack = fallBack;
    this.audit = audit;
    this.publish = publish;
  }

  /** Starts a call, or throws to refuse it. */
  public Call start(Request request) {
    return afterChecks(request, this::admitAndRun);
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
    audit.checkAvailable(asked);
    Request request = asked;
    try {
      request = check.owned(asked);
      return next.apply(check.passed(request));
    } catch (RuntimeException refusal) {
      audit.refused(request, refusal);
      throw refusal;
    }
  }

  /** Cancels every call that has not ended. */
  public void cancelAll() {
    admit.cancelAll();
  }

  private Call admitAndRun(Call call) {
    Loan loan = admit.enter(call);
    try {
      route.tierFor(call).start(call, loan, new LaterStages(call, loan));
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
    private boolean isAnnounced;

    LaterStages(Call call, Loan loan) {
      this.call = call;
      this.loan = loan;
    }

    @Override
    public void accept(Ending ending) {
      fallBack.unlessRunAgain(call, ending, this).ifPresent(this::finish);
    }

    @Override
    public synchronized void beforeEffect(Tier tier) {
      if (!isAnnounced) {
        loan.beforeEffect();
        audit.started(call, tier);
        isAnnounced = true;
      }
    }

    @Override
    public boolean mayBlock() {
      return loan.mayBlock()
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
      publish.complete(call, ending);
    }
  }
}
