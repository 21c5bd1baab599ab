package dev.cloche.internal.container;

import dev.cloche.internal.binding.HandlerThreads;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.registry.Registry;
import dev.cloche.spi.support.OwnThreads;

/** What every {@link Lease} of a sandbox works with. */
record Facilities(
    Registry registry,
    OwnThreads threads,
    HandlerThreads handlers,
    ActionLog log,
    HeapBudget budget) {}
