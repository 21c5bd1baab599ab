package dev.cloche.internal.call;

import dev.cloche.Quotas;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.spi.call.Halt;
import java.util.concurrent.CompletableFuture;

/** A request that has passed the checks, until its caller has the report. Thread-safe. */
public final class Call {
  private final String id = CallIds.next();
  private final Request request;
  private final JobSpec job;
  private final Quotas quotas;
  private final Meter meter;
  private final CompletableFuture<Report> report = new CompletableFuture<>();

  /** Takes the job as it is to run, and its tenant's quotas. */
  public Call(Request request, JobSpec job, Quotas quotas, Meter meter) {
    this.request = request;
    this.job = job;
    this.quotas = quotas;
    this.meter = meter;
  }

  /** The id of the call and of its result, in whichever tiers it runs. */
  public String id() {
    return id;
  }

  /** What was asked for. */
  public Request request() {
    return request;
  }

  /** The request's job, within its tenant's ceilings and the sandbox's interceptors. */
  public JobSpec job() {
    return job;
  }

  public Quotas quotas() {
    return quotas;
  }

  public Meter meter() {
    return meter;
  }

  /** Completes once, and fails only with an exception from a listener. */
  public CompletableFuture<Report> report() {
    return report;
  }

  /** Ends the call, unless it has ended. */
  public void stop(Halt reason) {
    meter.stop(reason);
  }
}
