package dev.cloche.internal.pipeline;

import dev.cloche.GuestError;
import dev.cloche.Status;
import dev.cloche.Tier;
import dev.cloche.UnavailableException;
import dev.cloche.Usage;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.CallIds;
import dev.cloche.internal.call.Parent;
import dev.cloche.internal.call.Report;
import dev.cloche.internal.call.Request;
import dev.cloche.internal.container.ActionLog;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.value.Mapping;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.call.Value;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes every audit record: of calls, of refusals, and of what else is done in a workspace. */
public final class Audit implements ActionLog {
  /** An {@link dev.cloche.AuditListener}, in the terms of this package. */
  public record Listener(
      Consumer<AuditEntry> started,
      Consumer<AuditEntry> ended,
      Supplier<Optional<String>> obstacle) {}

  private final List<Listener> listeners;

  public Audit(List<Listener> listeners) {
    this.listeners = listeners;
  }

  @Override
  public <T> T recording(Action action, Function<String, T> work) {
    String id = CallIds.next();
    long start = System.nanoTime();
    JobSpec job = action.settings().with(action.settings().source().withCode(action.subject()));
    if (!action.isOver()) {
      checkAvailable();
    }
    Outcome outcome = Outcome.ok(Value.NULL);
    try {
      if (!action.isOver()) {
        announce(
            AuditEntry.started(
                id, Duration.ZERO, job, action.workspaceId(), action.name(), Tier.CONTAINER));
      }
      return work.apply(id);
    } catch (RuntimeException e) {
      outcome = Outcome.stopped(Status.ERROR, errorOf(e));
      throw e;
    } finally {
      var usage = new Usage(Duration.ofNanos(System.nanoTime() - start), Duration.ZERO, 0, 0, 0);
      var report =
          new Report(
              id,
              Tier.CONTAINER,
              outcome,
              "",
              "",
              List.of(),
              Map.of(),
              List.of(),
              usage,
              Mapping.DEFAULT);
      tell(AuditEntry.ended(job, action.workspaceId(), action.name(), report));
    }
  }

  boolean records(Request request) {
    return !listeners.isEmpty()
        && request.caller() != Request.Caller.CLOCHE
        && request.mode() != Program.Mode.CHECK;
  }

  /** Refuses a request that could leave no record. The refusal has none either. */
  void checkAvailable(Request request) {
    if (records(request)) {
      checkAvailable();
    }
  }

  /** Records that a call is about to have an effect, or ends the call if that fails. */
  void started(Call call, Tier tier) {
    Request request = call.request();
    if (records(request)) {
      try {
        announce(
            AuditEntry.started(
                call.id(),
                call.meter().elapsed(),
                call.job(),
                parentIdOf(request),
                actionOf(request),
                tier));
      } catch (UnavailableException e) {
        Halt halt =
            Halt.overloaded("The call could not be recorded, so it had no effect. Try again.");
        call.stop(halt);
        throw halt;
      }
    }
  }

  void ended(Call call, Report report) {
    Request request = call.request();
    if (records(request)) {
      tell(AuditEntry.ended(call.job(), parentIdOf(request), actionOf(request), report));
    }
  }

  void refused(Request request, RuntimeException refusal) {
    if (records(request)) {
      tell(AuditEntry.refused(request.job(), errorOf(refusal)));
    }
  }

  private void checkAvailable() {
    for (Listener listener : listeners) {
      Optional<String> obstacle = listener.obstacle().get();
      if (obstacle.isPresent()) {
        throw new UnavailableException(obstacle.get());
      }
    }
  }

  private static @Nullable String parentIdOf(Request request) {
    Parent parent = request.parent();
    return parent == null ? null : parent.id();
  }

  private static @Nullable String actionOf(Request request) {
    Parent parent = request.parent();
    return parent == null ? null : parent.action();
  }

  private static GuestError errorOf(RuntimeException e) {
    return GuestError.of(e.getClass().getSimpleName(), String.valueOf(e.getMessage()));
  }

  private void announce(AuditEntry entry) {
    for (Listener listener : listeners) {
      if (!deliver(entry, listener.started())) {
        throw new UnavailableException("no audit record could be made");
      }
    }
  }

  private void tell(AuditEntry entry) {
    listeners.forEach(listener -> deliver(entry, listener.ended()));
  }

  private static boolean deliver(AuditEntry entry, Consumer<AuditEntry> listener) {
    try {
      listener.accept(entry);
      return true;
    } catch (RuntimeException | Error e) {
      System.getLogger("dev.cloche")
          .log(System.Logger.Level.ERROR, "Call " + entry.id() + " could not be audited", e);
      return false;
    }
  }
}
