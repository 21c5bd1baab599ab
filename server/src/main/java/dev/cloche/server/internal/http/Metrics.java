package dev.cloche.server.internal.http;

import dev.cloche.AuditListener;
import dev.cloche.AuditRecord;
import dev.cloche.Sandbox;
import dev.cloche.Status;
import dev.cloche.Tier;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.LongSupplier;

/** What Prometheus reads. It needs no key, so nothing here names a tenant. */
final class Metrics implements AuditListener {
  static final String TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final Counter calls =
      Counter.builder()
          .name("cloche_calls_total")
          .help("Calls, by where they ran and how they ended.")
          .labelNames("tier", "status")
          .withoutExemplars()
          .register(registry);
  private final Histogram seconds =
      Histogram.builder()
          .name("cloche_call_seconds")
          .help("Time from admission to result.")
          .labelNames("tier")
          .classicOnly()
          .classicExponentialUpperBounds(0.00025, 4, 10)
          .withoutExemplars()
          .register(registry);
  private final Counter responses =
      Counter.builder()
          .name("cloche_http_responses_total")
          .help("Responses, by status.")
          .labelNames("status")
          .withoutExemplars()
          .register(registry);

  void watch(Sandbox sandbox, Capacity capacity) {
    gauge(
        "cloche_memory_in_use_bytes", "What is taken of the memory budget.", sandbox::memoryInUse);
    gauge(
        "cloche_http_requests_open", "Requests that have yet to be answered.", capacity::requests);
  }

  @Override
  public void record(AuditRecord record) {
    String tier = record.tier().map(Tier::toString).orElse("none");
    calls.labelValues(tier, record.status().map(Status::toString).orElse("refused")).inc();
    record
        .usage()
        .ifPresent(usage -> seconds.labelValues(tier).observe(usage.wall().toNanos() / 1e9));
  }

  void answered(int status) {
    responses.labelValues(String.valueOf(status)).inc();
  }

  byte[] scrape() {
    var text = new ByteArrayOutputStream();
    try {
      PrometheusTextFormatWriter.create().write(text, registry.scrape());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toByteArray();
  }

  private void gauge(String name, String help, LongSupplier value) {
    GaugeWithCallback.builder()
        .name(name)
        .help(help)
        .callback(sink -> sink.call((double) value.getAsLong()))
        .register(registry);
  }
}
