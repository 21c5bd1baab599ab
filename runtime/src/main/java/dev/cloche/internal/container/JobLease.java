package dev.cloche.internal.container;

import dev.cloche.HostCall;
import dev.cloche.internal.binding.HandlerThreads;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.Registry;
import dev.cloche.internal.registry.Terms;
import dev.cloche.spi.container.Container;
import dev.cloche.spi.support.OwnThreads;
import java.util.List;

/** The container of one job, which goes when the job ends. */
final class JobLease extends Lease {
  private final JobSpec job;
  private final String image;
  private final Outbound outbound;

  JobLease(
      Registry registry,
      OwnThreads threads,
      HandlerThreads handlers,
      Call call,
      String image,
      Lifetime lifetime) {
    super(registry, threads, call.job().owner(), new Terms(lifetime));
    this.image = image;
    job = call.job();
    outbound = new Outbound(call.id(), job, call.meter(), handlers);
  }

  @Override
  Container.Settings settings() {
    return new Container.Settings(
        image,
        terms().lifetime().max(),
        job.limits(),
        Outbound.isGrantedTo(job) ? outbound::fetch : null,
        this::touch,
        () -> {},
        outbound::reserveMemory);
  }

  @Override
  List<HostCall> endRequests() {
    return outbound.close();
  }

  @Override
  void afterCall() {
    closeAndWait();
  }
}
