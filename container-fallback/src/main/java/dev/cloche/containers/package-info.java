/**
 * Containers for what an isolate cannot do. Start from {@link dev.cloche.containers.Containers}.
 */
package dev.cloche.containers;
