package dev.cloche.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.Binding;
import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Rule;
import dev.cloche.Sandbox;
import dev.cloche.SandboxFullException;
import dev.cloche.Submission;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.jackson.autoconfigure.JacksonAutoConfiguration;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;

class StarterTest {
  public record Order(int orderId) {}

  private final ApplicationContextRunner application =
      new ApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(ClocheAutoConfiguration.class, JacksonAutoConfiguration.class));

  @Test
  void propertiesSetItsLimitsAndAMisspeltOneIsRefused() {
    application
        .withPropertyValues(
            "cloche.ceilings.timeout=2s",
            "cloche.ceilings.memory=64MB",
            "cloche.quotas.max-sessions=0")
        .run(
            context -> {
              Sandbox sandbox = context.getBean(Sandbox.class);
              assertThat(sandbox.defaultLimits("any").timeout()).hasSeconds(2);
              assertThat(sandbox.defaultLimits("any").memoryBytes()).isEqualTo(64 << 20);
              assertThatThrownBy(() -> sandbox.session("js").open())
                  .isInstanceOf(SandboxFullException.class);
            });
    application
        .withPropertyValues("cloche.ceilings.timout=2s")
        .run(context -> assertThat(context).getFailure().hasStackTraceContaining("timout"));
  }

  @Test
  void valuesCrossThroughTheApplicationsOwnMapper() {
    application
        .withPropertyValues("spring.jackson.property-naming-strategy=SNAKE_CASE")
        .run(
            context -> {
              Job job = Job.javascript("({ order_id: input.order_id + 1 })").input(new Order(1));
              assertThat(context.getBean(Sandbox.class).run(job).strictValue(Order.class))
                  .isEqualTo(new Order(2));
            });
  }

  @Test
  void aHandlerHasItsCallersContextAndNoEarlierCallers() {
    var tracing = ObservationRegistry.create();
    tracing.observationConfig().observationHandler(context -> true);
    Supplier<String> context =
        () ->
            Optional.ofNullable(SecurityContextHolder.getContext().getAuthentication())
                    .map(user -> user.getName())
                    .orElse("nobody")
                + " "
                + MDC.get("request")
                + " "
                + Optional.ofNullable(tracing.getCurrentObservation())
                    .map(span -> span.getContext().getName())
                    .orElse("untraced");
    Job job = Job.javascript("await context()").bind("context", Binding.function(context));
    application.run(
        beans -> {
          Sandbox sandbox = beans.getBean(Sandbox.class);
          SecurityContextHolder.getContext()
              .setAuthentication(new TestingAuthenticationToken("admin", ""));
          MDC.put("request", "r1");
          Submission first =
              Observation.createNotStarted("outer", tracing).observe(() -> sandbox.submit(job));
          SecurityContextHolder.clearContext();
          MDC.clear();

          assertThat(first.get().value()).isEqualTo("admin r1 outer");
          assertThat(sandbox.run(job).value()).isEqualTo("nobody null untraced");
        });
  }

  @Test
  void itHasMetricsAndAHealthIndicatorAndUsesOtherBeans() {
    application
        .withBean(MeterRegistry.class, SimpleMeterRegistry::new)
        .withBean(Rule.class, () -> job -> Optional.of("no").filter(no -> job.code().equals("bad")))
        .run(
            context -> {
              Sandbox sandbox = context.getBean(Sandbox.class);
              MeterRegistry meters = context.getBean(MeterRegistry.class);
              context.getBean(MeterBinder.class).bindTo(meters);
              sandbox.run(Job.javascript("await one()").bind("one", Binding.function(() -> 1)));
              assertThatThrownBy(() -> sandbox.run(Job.javascript("bad")))
                  .isInstanceOf(InvalidJobException.class);

              assertThat(
                      meters
                          .get("cloche.calls")
                          .tags("status", "ok", "language", "javascript")
                          .timer()
                          .count())
                  .isOne();
              assertThat(meters.get("cloche.host.calls").timer().count()).isOne();
              assertThat(meters.get("cloche.refusals").counter().count()).isOne();
              assertThat(meters.get("cloche.memory.used").gauge().value()).isPositive();
              HealthIndicator health = context.getBean(HealthIndicator.class);
              assertThat(health.health().getStatus()).hasToString("UP");
              sandbox.close();
              assertThat(health.health().getStatus()).hasToString("DOWN");
            });
  }

  @Test
  void itNeedsNeitherActuatorNorMicrometersMeters() {
    application
        .withClassLoader(new FilteredClassLoader(HealthIndicator.class, MeterRegistry.class))
        .run(
            context ->
                assertThat(context)
                    .hasSingleBean(Sandbox.class)
                    .doesNotHaveBean("clocheHealthIndicator"));
  }
}
