package dev.cloche.internal.container;

import dev.cloche.ContainerException;
import dev.cloche.HostCall;
import dev.cloche.Tier;
import dev.cloche.Usage;
import dev.cloche.internal.call.Failures;
import dev.cloche.internal.call.Meter;
import dev.cloche.internal.call.Output;
import dev.cloche.internal.call.Report;
import dev.cloche.internal.call.Running;
import dev.cloche.spi.Container;
import dev.cloche.spi.Halt;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One job in a container, from admission to its report. It has a thread throughout. */
public final class ContainerCall implements Running {
  private final String id;
  private final ContainerJob job;
  private final Meter meter;
  private final Lease lease;
  private final @Nullable Outbound outbound;
  private final Output output;
  private final boolean isInBackground;
  private final CompletableFuture<Report> report = new CompletableFuture<>();
  private long reservedBytes;

  ContainerCall(
      String id,
      ContainerJob job,
      Meter meter,
      Lease lease,
      @Nullable Outbound outbound,
      boolean isInBackground) {
    this.id = id;
    this.job = job;
    this.meter = meter;
    this.lease = lease;
    this.outbound = outbound;
    this.isInBackground = isInBackground;
    output = new Output(job.spec(), meter, isInBackground);
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public CompletableFuture<Report> report() {
    return report;
  }

  @Override
  public void stop(Halt reason) {
    meter.stop(reason);
  }

  /** A background process's output so far. */
  public String latestStdout() {
    return output.stdout();
  }

  /** As {@link #latestStdout}. */
  public String latestStderr() {
    return output.stderr();
  }

  boolean isInBackground() {
    return isInBackground;
  }

  void run() {
    Container.Ending ending = runToItsEnd();
    List<HostCall> calls = outbound == null ? List.of() : outbound.close();
    output.close();
    lease.ended(this);
    var usage = new Usage(meter.elapsed(), Duration.ZERO, 0, ending.memoryBytes(), calls.size());
    var finished =
        new Report(
            id,
            Tier.CONTAINER,
            ending.outcome(),
            output.stdout(),
            output.stderr(),
            ending.files(),
            calls,
            usage);
    meter.releaseHeap(reservedBytes);
    lease.tier.engine.audit(job.spec(), finished);
    output.complete(report, finished);
  }

  private Container.Ending runToItsEnd() {
    try {
      try {
        return lease.container(meter::checkDeadline).run(job.task(new Watcher()));
      } catch (ContainerException e) {
        // A container that was closed under the call fails it in all sorts of ways.
        meter.checkDeadline();
        throw e;
      }
    } catch (RuntimeException | Error e) {
      return new Container.Ending(Failures.outcomeOf(e, id), Map.of(), 0);
    }
  }

  private final class Watcher implements Container.Watcher {
    @Override
    public void stdout(ByteBuffer bytes) {
      output.writeStdout(bytes);
    }

    @Override
    public void stderr(ByteBuffer bytes) {
      output.writeStderr(bytes);
    }

    @Override
    public void checkpoint() {
      meter.checkDeadline();
    }

    @Override
    public void reserveHeap(long bytes) {
      meter.reserveHeap(bytes);
      reservedBytes += bytes;
    }
  }
}
