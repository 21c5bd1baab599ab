package dev.cloche.spring;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cloche.Libraries;
import dev.cloche.Limits;
import dev.cloche.Quotas;
import dev.cloche.Sandbox;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The properties under {@code cloche}. One that is not set keeps the sandbox's own default.
 *
 * @param parallelism how many guests compute at once
 * @param memoryBudget how much heap guests may take together
 * @param warmUp how long to warm up for as the application starts. By default it does not
 * @param libraries by language, such as {@code python}
 */
@ConfigurationProperties(value = "cloche", ignoreUnknownFields = false)
public record ClocheProperties(
    @Nullable Integer parallelism,
    @Nullable DataSize memoryBudget,
    @Nullable Duration warmUp,
    @DefaultValue Map<String, LibraryProperties> libraries,
    @DefaultValue QuotaProperties quotas,
    @DefaultValue CeilingProperties ceilings) {

  /** See {@link Libraries}. */
  public record LibraryProperties(
      @DefaultValue List<String> paths, @DefaultValue List<String> preload) {}

  /** Every tenant's {@link Quotas}. */
  public record QuotaProperties(
      @Nullable Integer maxRunningCalls,
      @Nullable Integer maxQueuedCalls,
      @Nullable Integer maxSessions,
      @Nullable Integer maxContainers) {}

  /** The most of each of the {@link Limits} that a job may have. */
  public record CeilingProperties(
      @Nullable Duration timeout,
      @Nullable Duration compute,
      @Nullable DataSize memory,
      @Nullable DataSize output,
      @Nullable DataSize files,
      @Nullable Long hostCalls) {}

  void applyTo(Sandbox.Builder builder) {
    with(builder, parallelism, Sandbox.Builder::parallelism);
    with(builder, memoryBudget, (it, size) -> it.memoryBudgetBytes(size.toBytes()));
    libraries.forEach(
        (language, own) ->
            builder.libraries(
                Libraries.of(language)
                    .add(own.paths().stream().map(Path::of).toArray(Path[]::new))
                    .preload(own.preload().toArray(String[]::new))));
    Quotas all = Quotas.defaults().ceilings(limits());
    all = with(all, quotas.maxRunningCalls(), Quotas::maxRunningCalls);
    all = with(all, quotas.maxQueuedCalls(), Quotas::maxQueuedCalls);
    all = with(all, quotas.maxSessions(), Quotas::maxSessions);
    builder.quotas(with(all, quotas.maxContainers(), Quotas::maxContainers));
  }

  private Limits limits() {
    Limits limits = with(Limits.defaults(), ceilings.timeout(), Limits::timeout);
    limits = with(limits, ceilings.compute(), Limits::compute);
    limits = with(limits, ceilings.memory(), (it, size) -> it.memoryBytes(size.toBytes()));
    limits = with(limits, ceilings.output(), (it, size) -> it.outputBytes(size.toBytes()));
    limits = with(limits, ceilings.files(), (it, size) -> it.fileBytes(size.toBytes()));
    return with(limits, ceilings.hostCalls(), Limits::hostCalls);
  }

  @CanIgnoreReturnValue
  private static <T, V> T with(T subject, @Nullable V value, BiFunction<T, V, T> setting) {
    return value == null ? subject : setting.apply(subject, value);
  }
}
