package dev.cloche.spring;

import dev.cloche.AuditListener;
import dev.cloche.CallObserver;
import dev.cloche.ContainerEngine;
import dev.cloche.GuestError;
import dev.cloche.Interceptor;
import dev.cloche.Job;
import dev.cloche.Rule;
import dev.cloche.Sandbox;
import dev.cloche.SandboxFullException;
import dev.cloche.SessionStore;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.ClassUtils;

/**
 * Makes a {@link Sandbox} from the {@link ClocheProperties}, the application's own JSON mapper, and
 * any beans of these types: {@link Interceptor}, {@link Rule}, {@link AuditListener}, {@link
 * CallObserver}, {@link ContainerEngine}, {@link SessionStore} and {@link SandboxCustomizer}.
 */
@AutoConfiguration
@EnableConfigurationProperties(ClocheProperties.class)
public final class ClocheAutoConfiguration {
  /** By name, since the application need have neither. */
  private static final List<String> MAPPERS =
      List.of(
          "tools.jackson.databind.json.JsonMapper", "com.fasterxml.jackson.databind.ObjectMapper");

  ClocheAutoConfiguration() {}

  @Bean
  @ConditionalOnMissingBean
  Sandbox sandbox(ClocheProperties properties, ListableBeanFactory beans) {
    Sandbox.Builder builder = Sandbox.builder().observe(new CallersContext());
    properties.applyTo(builder);
    mapperIn(beans).ifPresent(builder::mapper);
    beans.getBeanProvider(Interceptor.class).orderedStream().forEach(builder::intercept);
    beans.getBeanProvider(Rule.class).orderedStream().forEach(builder::rule);
    beans.getBeanProvider(AuditListener.class).orderedStream().forEach(builder::audit);
    beans.getBeanProvider(CallObserver.class).orderedStream().forEach(builder::observe);
    beans.getBeanProvider(ContainerEngine.class).ifAvailable(builder::containers);
    beans.getBeanProvider(SessionStore.class).ifAvailable(builder::sessionStore);
    beans
        .getBeanProvider(SandboxCustomizer.class)
        .orderedStream()
        .forEach(customizer -> customizer.customize(builder));
    return builder.build();
  }

  /** Runners end before Spring Boot says that the application is ready. */
  @Bean
  ApplicationRunner sandboxWarmUp(ClocheProperties properties, Sandbox sandbox) {
    return arguments -> Optional.ofNullable(properties.warmUp()).ifPresent(sandbox::warmUp);
  }

  private static Optional<Object> mapperIn(ListableBeanFactory beans) {
    return MAPPERS.stream()
        .filter(name -> ClassUtils.isPresent(name, null))
        .<Object>flatMap(
            name ->
                Stream.ofNullable(
                    beans.getBeanProvider(ClassUtils.resolveClassName(name, null)).getIfUnique()))
        .findFirst();
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(HealthIndicator.class)
  static final class HealthConfiguration {
    /** A check takes a turn and a slot as a call does, and leaves no audit record. */
    @Bean
    @ConditionalOnEnabledHealthIndicator("cloche")
    HealthIndicator clocheHealthIndicator(Sandbox sandbox) {
      return () -> {
        Optional<String> fault;
        try {
          fault = sandbox.check(Job.javascript("")).map(GuestError::toString);
        } catch (SandboxFullException busy) {
          fault = Optional.empty();
        } catch (IllegalStateException closed) {
          fault = Optional.of(String.valueOf(closed.getMessage()));
        }
        return fault
            .map(cause -> Health.down().withDetail("error", cause))
            .orElseGet(Health::up)
            .withDetail("languages", sandbox.languages())
            .withDetail("memoryInUseBytes", sandbox.memoryInUse())
            .build();
      };
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterRegistry.class)
  static final class MetricsConfiguration {
    @Bean
    SandboxCustomizer clocheCallMetrics(ObjectProvider<MeterRegistry> registry) {
      return builder -> builder.observe(new CallMetrics(registry));
    }

    @Bean
    MeterBinder clocheMemoryMetrics(ObjectProvider<Sandbox> sandbox) {
      return registry ->
          Gauge.builder("cloche.memory.used", () -> sandbox.getObject().memoryInUse())
              .baseUnit("bytes")
              .register(registry);
    }
  }
}
