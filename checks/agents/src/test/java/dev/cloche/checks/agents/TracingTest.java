package dev.cloche.checks.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.Binding;
import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Quotas;
import dev.cloche.RefusalException;
import dev.cloche.Sandbox;
import dev.cloche.opentelemetry.Tracing;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TracingTest {
  @RegisterExtension
  static final OpenTelemetryExtension TELEMETRY = OpenTelemetryExtension.create();

  private final Tracer tracer = TELEMETRY.getOpenTelemetry().getTracer("test");

  @AutoClose
  private final Sandbox sandbox =
      Sandbox.builder()
          .observe(Tracing.with(TELEMETRY.getOpenTelemetry()))
          .quotas(Quotas.defaults().maxContainers(1))
          .build();

  /** Each span, as its ancestors' names and any error. */
  private static List<String> tree() {
    return TELEMETRY.getSpans().stream()
        .map(
            span ->
                pathOf(span)
                    + Optional.ofNullable(
                            span.getAttributes().get(AttributeKey.stringKey("error.type")))
                        .map(type -> " !" + type)
                        .orElse(""))
        .toList();
  }

  private static String pathOf(SpanData span) {
    return TELEMETRY.getSpans().stream()
            .filter(parent -> parent.getSpanId().equals(span.getParentSpanId()))
            .map(parent -> pathOf(parent) + " > ")
            .findAny()
            .orElse("")
        + span.getName();
  }

  @Test
  void aCallItsHostCallsAndTheirHandlersAreUnderTheCallersSpan() {
    Job job =
        Job.javascript(
                "await query(); await refuse().catch(() => {}); never(); throw new Error('a 5ecret')")
            .bind(
                "query",
                Binding.function(
                    () -> {
                      tracer.spanBuilder("select").startSpan().end();
                      return 1;
                    }))
            .bind(
                "refuse",
                Binding.function(
                    () -> {
                      throw new RefusalException("No.");
                    }))
            .bind("never", Binding.function(CompletableFuture::new));
    Span request = tracer.spanBuilder("request").startSpan();

    Context.current().with(request).wrapSupplier(() -> sandbox.submit(job)).get().join();
    request.end();

    assertThat(tree())
        .contains(
            "request > cloche.call > cloche.host_call query > select",
            "request > cloche.call > cloche.host_call refuse !dev.cloche.RefusalException",
            "request > cloche.call !error");
    assertThat(TELEMETRY.getSpans().toString()).doesNotContain("5ecret");
  }

  @Test
  void aFallbackAndARefusalHaveSpans() {
    sandbox.run(Job.python("import os; os.system('true')"));
    assertThatThrownBy(() -> sandbox.run(Job.of("cobol", "")))
        .isInstanceOf(InvalidJobException.class);

    assertThat(tree())
        .containsExactly(
            "cloche.call > cloche.fallback !error",
            "cloche.call !error",
            "cloche.call !dev.cloche.InvalidJobException");
  }
}
