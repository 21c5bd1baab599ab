package dev.cloche.server.internal.config;

import dev.cloche.Limits;
import dev.cloche.Quotas;

/** A tenant's {@code quotas} and {@code ceilings} keys. */
record QuotasSection(Node tenant) {
  Quotas quotas(Quotas defaults) {
    Quotas quotas = tenant.apply("quotas", defaults, QuotasSection::withCaps);
    return tenant.apply("ceilings", quotas, (it, value) -> it.ceilings(ceilingsOf(value)));
  }

  private static Quotas withCaps(Quotas defaults, Node node) {
    node.allowOnly(
        "maxRunningCalls", "maxQueuedCalls", "maxSessions", "maxStoredBytes", "maxContainers");
    Quotas quotas =
        node.apply("maxRunningCalls", defaults, (it, value) -> it.maxRunningCalls(value.count()));
    quotas = node.apply("maxQueuedCalls", quotas, (it, value) -> it.maxQueuedCalls(value.count()));
    quotas = node.apply("maxSessions", quotas, (it, value) -> it.maxSessions(value.countOrNone()));
    quotas = node.apply("maxStoredBytes", quotas, (it, value) -> it.maxStoredBytes(value.bytes()));
    return node.apply(
        "maxContainers", quotas, (it, value) -> it.maxContainers(value.countOrNone()));
  }

  private static Limits ceilingsOf(Node node) {
    node.allowOnly(
        "timeout",
        "compute",
        "fuel",
        "memoryBytes",
        "outputBytes",
        "valueBytes",
        "hostCalls",
        "fileBytes");
    Limits limits =
        node.apply("timeout", Limits.defaults(), (it, value) -> it.timeout(value.duration()));
    limits = node.apply("compute", limits, (it, value) -> it.compute(value.duration()));
    limits = node.apply("fuel", limits, (it, value) -> it.fuel((long) value.number()));
    limits = node.apply("memoryBytes", limits, (it, value) -> it.memoryBytes(value.bytes()));
    limits = node.apply("outputBytes", limits, (it, value) -> it.outputBytes(value.bytes()));
    limits = node.apply("valueBytes", limits, (it, value) -> it.valueBytes(value.bytes()));
    limits = node.apply("hostCalls", limits, (it, value) -> it.hostCalls(value.countOrNone()));
    return node.apply("fileBytes", limits, (it, value) -> it.fileBytes(value.bytes()));
  }
}
