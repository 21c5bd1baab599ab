package dev.cloche.internal.call;

import dev.cloche.Interceptor;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What {@link dev.cloche.Sandbox.Builder} gathers for the engine.
 *
 * @param onFinished is told of each call that was admitted, before its caller is. It never throws
 */
public record Settings(
    int parallelism,
    int maxQueuedCalls,
    List<Interceptor> interceptors,
    @Nullable BiConsumer<JobSpec, Report> onFinished) {}
