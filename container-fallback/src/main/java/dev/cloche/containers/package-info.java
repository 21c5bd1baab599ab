/**
 * Containers for what an isolate cannot do. Start from {@link dev.cloche.containers.Containers}.
 */
@NullMarked
package dev.cloche.containers;

import org.jspecify.annotations.NullMarked;
