package dev.cloche.containers;

/**
 * Where containers run, if not on Docker. It comes from {@code Kubernetes} of {@code
 * cloche-kubernetes}, and applications cannot implement it.
 */
public interface Platform {}
