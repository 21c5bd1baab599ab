package dev.cloche.containers.internal;

import static java.util.Objects.requireNonNull;

import dev.cloche.Limits;
import dev.cloche.containers.spi.Box;
import dev.cloche.containers.spi.Confinement;
import dev.cloche.containers.spi.Engine;
import dev.cloche.spi.container.Backend;
import dev.cloche.spi.container.Container;
import dev.cloche.spi.container.Directory;
import dev.cloche.spi.support.OwnThreads;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds Cloche's containers on an engine's boxes. */
public final class ContainerBackend implements Backend {
  /** What {@link dev.cloche.containers.Containers.Builder} documents. */
  public record Options(
      Map<String, String> images,
      Confinement confinement,
      int warmCount,
      InetSocketAddress previewAddress,
      @Nullable String previewUrl) {}

  private final Engine engine;
  private final Options options;
  private final OwnThreads threads = new OwnThreads("cloche-relay");
  private final OwnCustody own = new OwnCustody();
  private final Optional<SharedCustody> shared;
  private final PreviewServer previews;
  private final WarmPool pool;

  /** It closes the engine. */
  public ContainerBackend(Engine engine, Options options) {
    this.engine = engine;
    this.options = options;
    shared =
        engine
            .shelf()
            .map(
                shelf ->
                    new SharedCustody(
                        shelf,
                        this::specOf,
                        (box, settings, custody) ->
                            furnish(new Shells(box), settings, custody, box::remove)));
    previews =
        new PreviewServer(
            options.previewAddress(),
            options.previewUrl(),
            shared.isPresent() ? shared.get()::findPreview : own::find,
            PreviewServer.IDLE_TIMEOUT,
            threads);
    pool = new WarmPool(engine, options.warmCount(), threads);
  }

  @Override
  public List<String> images() {
    return List.copyOf(options.images().keySet());
  }

  @Override
  public void open() {
    engine.open(referenceOf(images().get(0)));
    // A visitor may come for a preview that another JVM has made.
    shared.ifPresent(custody -> previews.listen());
    pool.fill(
        new WarmPool.Shape(
            referenceOf(images().get(0)), options.confinement().within(Limits.defaults())));
  }

  @Override
  public Container start(Container.Settings settings) {
    Box.Spec spec = specOf(settings);
    boolean isForJob = settings.jobLimits() != null;
    Shells shells =
        (isForJob
                ? pool.take(new WarmPool.Shape(spec.image(), spec.caps()), spec.lifetime())
                : Optional.<Shells>empty())
            .orElseGet(() -> new Shells(engine.start(spec)));
    GuestContainer container =
        furnish(shells, settings, own, isForJob ? () -> pool.discard(shells) : shells.box::remove);
    try {
      container.connect();
      return container;
    } catch (RuntimeException | Error e) {
      container.remove();
      throw e;
    }
  }

  @Override
  public Optional<Directory> directory() {
    return shared.map(Directory.class::cast);
  }

  @Override
  public void close() {
    previews.close();
    pool.close();
    threads.close(Duration.ofSeconds(20));
    engine.close();
  }

  private GuestContainer furnish(
      Shells shells,
      Container.Settings settings,
      GuestContainer.Custody custody,
      Runnable removal) {
    return new GuestContainer(
        shells,
        options.confinement().within(settings.jobLimits()),
        settings,
        custody,
        previews,
        threads,
        removal);
  }

  private Box.Spec specOf(Container.Settings settings) {
    return new Box.Spec(
        referenceOf(settings.image()),
        options.confinement().within(settings.jobLimits()),
        settings.lifetime(),
        settings.home());
  }

  private String referenceOf(String name) {
    return requireNonNull(options.images().get(name));
  }
}
