package dev.cloche;

/**
 * What starts containers, for {@link Sandbox.Builder#containers}. It comes from {@code Containers}
 * of {@code cloche-container-fallback}, and applications cannot implement it.
 */
public interface ContainerEngine {}
