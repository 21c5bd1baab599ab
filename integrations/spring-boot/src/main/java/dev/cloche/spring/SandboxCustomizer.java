package dev.cloche.spring;

import dev.cloche.Sandbox;

/**
 * A bean that changes the sandbox's settings, after the properties and the other beans have been
 * applied.
 */
@FunctionalInterface
public interface SandboxCustomizer {
  /** Makes its changes. */
  void customize(Sandbox.Builder builder);
}
