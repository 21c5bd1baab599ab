package dev.cloche.internal.container;

import dev.cloche.ContainerException;
import dev.cloche.HostCall;
import dev.cloche.Tier;
import dev.cloche.Usage;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Ending;
import dev.cloche.internal.call.Failures;
import dev.cloche.internal.call.Meter;
import dev.cloche.internal.call.Output;
import dev.cloche.internal.call.Report;
import dev.cloche.internal.call.Request;
import dev.cloche.spi.container.Container;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One call in a container, from its start to its report. It has a thread throughout. */
public final class ContainerRun {
  private final ContainerJob job;
  private final Meter meter;
  private final Lease lease;
  private final Runnable beforeEffect;
  private final Consumer<Ending> sequel;
  private final Output output;

  ContainerRun(ContainerJob job, Lease lease, Runnable beforeEffect, Consumer<Ending> sequel) {
    this.beforeEffect = beforeEffect;
    this.job = job;
    this.lease = lease;
    this.sequel = sequel;
    meter = call().meter();
    output = new Output(call().job(), meter, isInBackground());
  }

  public Call call() {
    return job.call();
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
    return call().request().caller() == Request.Caller.DETACHED;
  }

  void run() {
    call().job().grants().application().adoptThread();
    Container.Ending ending = runToItsEnd();
    List<HostCall> calls = lease.endRequests();
    output.close();
    lease.ended(this);
    var usage = new Usage(meter.elapsed(), Duration.ZERO, 0, ending.memoryBytes(), calls.size());
    var finished =
        new Report(
            call().id(),
            Tier.CONTAINER,
            ending.outcome(),
            output.stdout(),
            output.stderr(),
            List.of(),
            ending.files(),
            calls,
            usage,
            call().job().mapping());
    sequel.accept(output.ending(finished, false));
  }

  private Container.Ending runToItsEnd() {
    try {
      try {
        beforeEffect.run();
        return lease.container(meter::checkDeadline).run(job.task(new Watcher()));
      } catch (ContainerException e) {
        // A container that was closed under the call fails it in all sorts of ways.
        meter.checkDeadline();
        throw e;
      }
    } catch (RuntimeException | Error e) {
      return new Container.Ending(Failures.outcomeOf(e, call().id()), Map.of(), 0);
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
    }
  }
}
