package dev.cloche.server.internal.http;

import dev.cloche.AuditListener;
import dev.cloche.AuditRecord;
import dev.cloche.Sandbox;
import dev.cloche.server.internal.config.Config;
import dev.cloche.server.internal.config.Tenant;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.registry.PrometheusRegistry;

/** Metrics that name tenants. They are kept only while an operator has a key to read them with. */
final class TenantMetrics implements AuditListener {
  private final Config config;
  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final Counter calls =
      Metrics.counter(
          registry,
          "cloche_tenant_calls_total",
          "Calls, by tenant, by where they ran and by how they ended.",
          "tenant",
          "tier",
          "status");
  private final Counter compute =
      Metrics.counter(
          registry, "cloche_tenant_compute_seconds_total", "Processor time in isolates.", "tenant");
  private final Counter responses =
      Metrics.counter(
          registry,
          "cloche_tenant_http_responses_total",
          "Responses, by tenant and status.",
          "tenant",
          "status");
  private final Histogram seconds =
      Metrics.callSeconds(registry, "cloche_tenant_call_seconds", "tenant");

  TenantMetrics(Config config) {
    this.config = config;
  }

  void watch(Sandbox sandbox) {
    GaugeWithCallback.builder()
        .name("cloche_tenant_memory_in_use_bytes")
        .help("What each tenant holds of the memory budget.")
        .labelNames("tenant")
        .callback(
            sink ->
                config
                    .tenants()
                    .forEach(
                        tenant ->
                            sink.call((double) sandbox.memoryInUse(tenant.name()), tenant.name())))
        .register(registry);
  }

  @Override
  public void record(AuditRecord record) {
    if (isOn()) {
      calls.labelValues(record.tenant(), Metrics.tierOf(record), Metrics.statusOf(record)).inc();
      record
          .usage()
          .ifPresent(
              usage -> {
                seconds.labelValues(record.tenant()).observe(usage.wall().toNanos() / 1e9);
                compute.labelValues(record.tenant()).inc(usage.compute().toNanos() / 1e9);
              });
    }
  }

  void answered(Tenant tenant, int status) {
    if (isOn()) {
      responses.labelValues(tenant.name(), String.valueOf(status)).inc();
    }
  }

  byte[] scrape() {
    return Metrics.scrape(registry);
  }

  private boolean isOn() {
    return !config.access().operatorKeyHashes().isEmpty();
  }
}
