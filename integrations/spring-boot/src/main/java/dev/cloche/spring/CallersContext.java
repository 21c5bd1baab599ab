package dev.cloche.spring;

import dev.cloche.CallObserver;
import dev.cloche.Job;
import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ContextSnapshot;
import io.micrometer.context.ContextSnapshotFactory;
import io.micrometer.context.integration.Slf4jThreadLocalAccessor;

/**
 * Gives handlers the thread-local context of whoever made the call: security, logging, tracing, and
 * whatever else is registered with Micrometer's context propagation.
 */
final class CallersContext implements CallObserver {
  private final ContextSnapshotFactory registered =
      ContextSnapshotFactory.builder().clearMissing(true).build();

  /** Apart, since registering it for all would change the rest of the application. */
  private final ContextSnapshotFactory logging =
      ContextSnapshotFactory.builder()
          .contextRegistry(
              new ContextRegistry().registerThreadLocalAccessor(new Slf4jThreadLocalAccessor()))
          .clearMissing(true)
          .build();

  @Override
  public Observation start(Job job) {
    ContextSnapshot log = logging.captureAll();
    ContextSnapshot rest = registered.captureAll();
    return new Observation() {
      @Override
      public Runnable inContext(Runnable work) {
        return log.wrap(rest.wrap(work));
      }
    };
  }
}
