package dev.cloche.internal.pipeline;

import dev.cloche.Interceptor;
import dev.cloche.InvalidJobException;
import dev.cloche.Limits;
import dev.cloche.Quotas;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Meter;
import dev.cloche.internal.call.Parent;
import dev.cloche.internal.call.Request;
import dev.cloche.internal.job.Application;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.spi.call.Program;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Holds a request to its parent's owner, its tenant's ceilings, and the application's rules. */
public final class Check {
  private static final Duration NO_DEADLINE = Duration.ofDays(365);

  private final Function<String, Quotas> quotas;
  private final List<Function<JobSpec, Optional<String>>> rules;
  private final List<Interceptor> interceptors;
  private final HeapBudget budget;
  private final Application application;

  /** Takes rules that return their objection, and the interceptors that wrap every job's own. */
  public Check(
      Function<String, Quotas> quotas,
      List<Function<JobSpec, Optional<String>>> rules,
      List<Interceptor> interceptors,
      HeapBudget budget,
      Application application) {
    this.application = application;
    this.quotas = quotas;
    this.rules = rules;
    this.interceptors = interceptors;
    this.budget = budget;
  }

  /** Returns a job as it would run, if it passes. */
  public JobSpec granted(JobSpec job) {
    JobSpec allowed = allowed(job, quotas.apply(job.tenant()));
    return allowed.with(allowed.grants().within(application));
  }

  Request owned(Request request) {
    Parent parent = request.parent();
    return parent == null ? request : request.with(parent.adopt(request.job()));
  }

  Call passed(Request request, List<Watch> watches) {
    Quotas granted = quotas.apply(request.job().tenant());
    if (request.mode() != Program.Mode.CELL
        && request.mode() != Program.Mode.CHECK
        && !request.job().grants().bindings().callersTools().isEmpty()) {
      throw new InvalidJobException(
          "tools", "that the caller answers need a session, which holds the call meanwhile");
    }
    JobSpec job =
        request.caller() == Request.Caller.CLOCHE ? request.job() : allowed(request.job(), granted);
    Limits metered =
        request.caller() == Request.Caller.DETACHED
            ? job.limits().timeout(NO_DEADLINE)
            : job.limits();
    job = job.with(job.grants().within(application.withCallersLoader()));
    for (int i = watches.size() - 1; i >= 0; i--) {
      job = job.with(watches.get(i).around(job.grants()));
    }
    return new Call(request, job, granted, new Meter(job.tenant(), metered, budget));
  }

  private JobSpec allowed(JobSpec asked, Quotas granted) {
    JobSpec job = asked.with(asked.limits().within(granted.ceilings()));
    for (var rule : rules) {
      Optional<String> objection = rule.apply(asked);
      if (objection.isPresent()) {
        throw new InvalidJobException("code", objection.get());
      }
    }
    return interceptors.isEmpty() ? job : job.with(job.grants().wrappedIn(interceptors));
  }
}
