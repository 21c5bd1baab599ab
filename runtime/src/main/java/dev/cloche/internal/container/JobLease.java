package dev.cloche.internal.container;

import dev.cloche.HostCall;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.Terms;
import dev.cloche.spi.container.Container;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** The container of one job, which goes when the job ends. */
final class JobLease extends Lease {
  private final JobSpec job;
  private final String image;
  private final AtomicLong hostCallCount = new AtomicLong();
  private final HostCallLane requests;

  JobLease(Facilities facilities, Call call, String image, Lifetime lifetime) {
    super(UUID.randomUUID().toString(), facilities, call.job().owner(), new Terms(lifetime));
    this.image = image;
    job = call.job();
    requests =
        HostCallLane.forHttp(call.id(), job, call.meter(), facilities.handlers(), hostCallCount);
  }

  @Override
  Container.Settings settings() {
    return new Container.Settings(
        owner().tenant(),
        image,
        terms().lifetime().max(),
        job.limits(),
        HostCallLane.hasFetch(job) ? requests::fetch : null,
        this::touch,
        () -> {},
        requests::reserveMemory,
        null);
  }

  @Override
  AtomicLong hostCallCount() {
    return hostCallCount;
  }

  @Override
  List<HostCall> endRequests() {
    return requests.close();
  }

  @Override
  void afterCall() {
    closeAndWait();
  }
}
