package dev.cloche.internal.pipeline;

import dev.cloche.GuestError;
import dev.cloche.Status;
import dev.cloche.Tier;
import dev.cloche.Usage;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.CallIds;
import dev.cloche.internal.call.Parent;
import dev.cloche.internal.call.Report;
import dev.cloche.internal.call.Request;
import dev.cloche.internal.container.ActionLog;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.call.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes every audit record: of calls, of refusals, and of what else is done in a workspace. */
public final class Audit implements ActionLog {
  private final List<Consumer<AuditEntry>> listeners;

  public Audit(List<Consumer<AuditEntry>> listeners) {
    this.listeners = listeners;
  }

  @Override
  public <T> T recording(Action action, Function<String, T> work) {
    String id = CallIds.next();
    long start = System.nanoTime();
    Outcome outcome = Outcome.ok(Value.NULL);
    try {
      return work.apply(id);
    } catch (RuntimeException e) {
      outcome = Outcome.stopped(Status.ERROR, errorOf(e));
      throw e;
    } finally {
      JobSpec job = action.settings().with(action.settings().source().withCode(action.subject()));
      var usage = new Usage(Duration.ofNanos(System.nanoTime() - start), Duration.ZERO, 0, 0, 0);
      var report = new Report(id, Tier.CONTAINER, outcome, "", "", Map.of(), List.of(), usage);
      tell(AuditEntry.of(job, action.workspaceId(), action.name(), report));
    }
  }

  boolean records(Request request) {
    return !listeners.isEmpty()
        && request.caller() != Request.Caller.CLOCHE
        && request.mode() != Program.Mode.CHECK;
  }

  void ended(Call call, Report report) {
    Request request = call.request();
    if (records(request)) {
      Parent parent = request.parent();
      tell(
          AuditEntry.of(
              call.job(), parent == null ? null : parent.id(), actionOf(request), report));
    }
  }

  void refused(Request request, RuntimeException refusal) {
    if (records(request)) {
      tell(
          new AuditEntry(
              CallIds.next(), Instant.now(), request.job(), null, null, null, errorOf(refusal)));
    }
  }

  private static @Nullable String actionOf(Request request) {
    Parent parent = request.parent();
    if (parent == null || parent.tier() != Tier.CONTAINER) {
      return null;
    }
    return request.caller() == Request.Caller.DETACHED ? "start" : "exec";
  }

  private static GuestError errorOf(RuntimeException e) {
    return GuestError.of(e.getClass().getSimpleName(), String.valueOf(e.getMessage()));
  }

  private void tell(AuditEntry entry) {
    for (Consumer<AuditEntry> listener : listeners) {
      try {
        listener.accept(entry);
      } catch (RuntimeException | Error e) {
        System.getLogger("dev.cloche")
            .log(System.Logger.Level.ERROR, "Call " + entry.id() + " could not be audited", e);
      }
    }
  }
}
