package dev.cloche.internal.call;

import dev.cloche.Interceptor;
import dev.cloche.Quotas;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.spi.Backend;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What {@link dev.cloche.Sandbox.Builder} gathers for the engine.
 *
 * @param quotas by tenant
 * @param onFinished is told of each call that was admitted, before its caller is. It never throws
 */
public record Settings(
    int parallelism,
    HeapBudget budget,
    Function<String, Quotas> quotas,
    @Nullable Backend backend,
    List<Interceptor> interceptors,
    @Nullable BiConsumer<JobSpec, Report> onFinished) {}
