/** Runs Cloche's containers as pods. Start at {@link dev.cloche.kubernetes.Kubernetes}. */
@org.jspecify.annotations.NullMarked
package dev.cloche.kubernetes;
