/** Traces calls with OpenTelemetry. Start at {@link dev.cloche.opentelemetry.Tracing}. */
@org.jspecify.annotations.NullMarked
package dev.cloche.opentelemetry;
