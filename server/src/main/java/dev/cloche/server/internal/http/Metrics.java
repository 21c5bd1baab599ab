package dev.cloche.server.internal.http;

import dev.cloche.AuditListener;
import dev.cloche.AuditRecord;
import dev.cloche.Sandbox;
import dev.cloche.Status;
import dev.cloche.Tier;
import dev.cloche.bindings.JdbcAudit;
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
      counter(
          registry,
          "cloche_calls_total",
          "Calls, by where they ran and how they ended.",
          "tier",
          "status");
  private final Histogram seconds = callSeconds(registry, "cloche_call_seconds", "tier");
  private final Counter responses =
      counter(registry, "cloche_http_responses_total", "Responses, by status.", "status");

  void watch(Sandbox sandbox, Capacity capacity, JdbcAudit audit) {
    gauge(
        "cloche_audit_spool_bytes",
        "Audit records that have yet to reach the database.",
        audit::spooledBytes);
    gauge(
        "cloche_memory_in_use_bytes", "What is taken of the memory budget.", sandbox::memoryInUse);
    gauge(
        "cloche_http_requests_open", "Requests that have yet to be answered.", capacity::requests);
  }

  @Override
  public void record(AuditRecord record) {
    String tier = tierOf(record);
    calls.labelValues(tier, statusOf(record)).inc();
    record
        .usage()
        .ifPresent(usage -> seconds.labelValues(tier).observe(usage.wall().toNanos() / 1e9));
  }

  void answered(int status) {
    responses.labelValues(String.valueOf(status)).inc();
  }

  byte[] scrape() {
    return scrape(registry);
  }

  static String tierOf(AuditRecord record) {
    return record.tier().map(Tier::toString).orElse("none");
  }

  static String statusOf(AuditRecord record) {
    return record.status().map(Status::toString).orElse("refused");
  }

  static Counter counter(PrometheusRegistry registry, String name, String help, String... labels) {
    return Counter.builder()
        .name(name)
        .help(help)
        .labelNames(labels)
        .withoutExemplars()
        .register(registry);
  }

  static Histogram callSeconds(PrometheusRegistry registry, String name, String label) {
    return Histogram.builder()
        .name(name)
        .help("Time from admission to result.")
        .labelNames(label)
        .classicOnly()
        .classicExponentialUpperBounds(0.00025, 4, 10)
        .withoutExemplars()
        .register(registry);
  }

  static byte[] scrape(PrometheusRegistry registry) {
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
