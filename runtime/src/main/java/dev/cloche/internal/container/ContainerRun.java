package dev.cloche.internal.container;

import dev.cloche.ContainerException;
import dev.cloche.HostCall;
import dev.cloche.Tier;
import dev.cloche.Usage;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Displays;
import dev.cloche.internal.call.Ending;
import dev.cloche.internal.call.Failures;
import dev.cloche.internal.call.Meter;
import dev.cloche.internal.call.Output;
import dev.cloche.internal.call.Report;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.container.Task;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One call in a container, from its start to its report. It has a thread throughout. */
public final class ContainerRun {
  private final ContainerJob job;
  private final Meter meter;
  private final Lease lease;
  private final Runnable beforeEffect;
  private final Consumer<Ending> sequel;
  private final Output output;
  private final Displays displays;
  private final HostCallLane hostCalls;
  private final CompletableFuture<Boolean> started = new CompletableFuture<>();

  ContainerRun(ContainerJob job, Lease lease, Runnable beforeEffect, Consumer<Ending> sequel) {
    this.beforeEffect = beforeEffect;
    this.job = job;
    this.lease = lease;
    this.sequel = sequel;
    meter = call().meter();
    output = new Output(call().job(), meter, isInBackground());
    displays = new Displays(call().job().limits(), meter);
    hostCalls =
        new HostCallLane(
            call().id(), call().job(), meter, lease.facilities.handlers(), lease.hostCallCount());
  }

  public Call call() {
    return job.call();
  }

  /** The id of its process, which is the call's unless it follows one. */
  public String processId() {
    return job.processId();
  }

  /** Any thread may read a background process's. */
  public Output output() {
    return output;
  }

  /** Waits until its process exists, or it has ended. */
  public void awaitStart() {
    started.join();
  }

  boolean isInBackground() {
    return job.manner().kind().isBackground();
  }

  void run() {
    call().job().grants().application().adoptThread();
    Task.Ending ending = runToItsEnd();
    started.complete(false);
    List<HostCall> calls =
        Stream.concat(hostCalls.close().stream(), lease.endRequests().stream()).toList();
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
            displays.all(),
            ending.files(),
            calls,
            usage,
            call().job().mapping());
    sequel.accept(output.ending(finished, false));
  }

  private Task.Ending runToItsEnd() {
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
      return new Task.Ending(Failures.outcomeOf(e, call().id()), Map.of(), 0);
    }
  }

  private final class Watcher implements Task.Watcher {
    @Override
    public void started() {
      started.complete(true);
    }

    @Override
    public void stdout(ByteBuffer bytes) {
      output.writeStdout(bytes);
    }

    @Override
    public void stderr(ByteBuffer bytes) {
      output.writeStderr(bytes);
    }

    @Override
    public void display(Value forms) {
      displays.add(forms);
    }

    @Override
    public CompletableFuture<String> callHost(Value request) {
      return hostCalls.start(request);
    }

    @Override
    public boolean isLeaving() {
      return !lease.isOpen();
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
