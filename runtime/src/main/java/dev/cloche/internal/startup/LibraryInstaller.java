package dev.cloche.internal.startup;

import static java.util.Objects.requireNonNull;

import dev.cloche.Limits;
import dev.cloche.Status;
import dev.cloche.Tier;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Languages;
import dev.cloche.internal.call.Loan;
import dev.cloche.internal.call.Parent;
import dev.cloche.internal.call.Report;
import dev.cloche.internal.call.Request;
import dev.cloche.internal.isolate.BorrowedState;
import dev.cloche.internal.job.GuestPaths;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.pipeline.Pipeline;
import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.language.Installer;
import dev.cloche.spi.language.Language;
import dev.cloche.spi.language.Setup;
import dev.cloche.spi.support.Pack;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.ImageFile;
import dev.cloche.spi.wasm.Snapshot;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives languages their libraries, before any call. What that runs, it runs in isolates. */
public final class LibraryInstaller {
  private static final Duration PRELOAD_TIME = Duration.ofMinutes(10);
  private static final Limits PRELOAD_LIMITS =
      Limits.defaults().timeout(PRELOAD_TIME).compute(PRELOAD_TIME).memoryBytes(1 << 30);
  private static final String SNAPSHOT = "snapshot";

  /** Some libraries of a language, for one tenant or, with null, for all. */
  public record Order(
      @Nullable String tenant, String language, List<Path> paths, List<String> preloaded) {}

  /** All the libraries that one tenant has for one interpreter. */
  private record Selection(Language.Interpreted base, List<Path> paths, List<String> preloaded) {}

  private final Languages languages;
  private final Pipeline pipeline;
  private final LibraryCache cache;

  public LibraryInstaller(Languages languages, Pipeline pipeline, LibraryCache cache) {
    this.languages = languages;
    this.pipeline = pipeline;
    this.cache = cache;
  }

  /** Tenants that are given the same share one installation. */
  public void install(List<Order> orders) {
    Map<Optional<String>, List<Selection>> byTenant = new LinkedHashMap<>();
    for (Order order : orders) {
      byTenant.computeIfAbsent(
          Optional.ofNullable(order.tenant()), unused -> selectionsOf(order.tenant(), orders));
    }
    Map<Selection, List<Language.Interpreted>> installed = new HashMap<>();
    byTenant
        .values()
        .forEach(
            all -> all.forEach(selection -> installed.computeIfAbsent(selection, this::install)));
    byTenant.forEach(
        (tenant, selections) ->
            selections.stream()
                .flatMap(selection -> requireNonNull(installed.get(selection)).stream())
                .forEach(language -> languages.add(tenant.orElse(null), language)));
  }

  private List<Selection> selectionsOf(@Nullable String tenant, List<Order> orders) {
    return Stream.concat(
            orders.stream().filter(order -> order.tenant() == null),
            orders.stream().filter(order -> tenant != null && tenant.equals(order.tenant())))
        .collect(
            Collectors.groupingBy(
                order -> baseOf(order).image(), LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(
            same ->
                new Selection(
                    baseOf(same.get(0)),
                    same.stream().flatMap(order -> order.paths().stream()).distinct().toList(),
                    same.stream().flatMap(order -> order.preloaded().stream()).distinct().toList()))
        .toList();
  }

  private Language.Interpreted baseOf(Order order) {
    if (languages.find(null, order.language()) instanceof Language.Interpreted base) {
      return base;
    }
    throw new IllegalArgumentException(order.language() + " takes no libraries");
  }

  private List<Language.Interpreted> install(Selection selection) {
    try {
      return selection
          .base()
          .withLibraries(selection.paths(), selection.preloaded(), new Services());
    } catch (IOException | UncheckedIOException e) {
      throw new IllegalArgumentException(
          "cannot read the libraries for " + selection.base().name() + ": " + e, e);
    }
  }

  private final class Services implements Installer {
    @Override
    public Setup.Ending run(Setup setup) {
      JobSpec job = JobSpec.of(setup.language(), setup.code()).with(setup.limits());
      var files = JobFiles.NONE.withContents(GuestPaths.cleaned(setup.files()));
      job = job.with(job.inputs().withValue(setup.input()).withFiles(files));
      Report report = pipeline.run(Request.fresh(job, Request.Caller.CLOCHE));
      return new Setup.Ending(report.outcome(), report.files());
    }

    @Override
    public Pack prepare(String key, String subject, Supplier<Map<String, byte[]>> work) {
      return cache.get(key, subject, work);
    }

    @Override
    public Image preload(Language.Interpreted language, Preload preload) {
      Pack pack =
          cache.get(
              preload.key() + preload.code(),
              "an image with " + String.join(", ", preload.modules()),
              () -> Map.of(SNAPSHOT, snapshotAfter(language, preload)));
      try (var in = new DataInputStream(pack.open(SNAPSHOT))) {
        return language.image().preloaded(ImageFile.readSnapshot(in, preload.sideModules()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private byte[] snapshotAfter(Language.Interpreted language, Installer.Preload preload) {
    JobSpec job = JobSpec.of(language.name(), preload.code()).with(PRELOAD_LIMITS);
    var next = new NextImage(language);
    Outcome outcome =
        pipeline.run(Request.in(next, Program.Mode.RUN, job, Request.Caller.CLOCHE)).outcome();
    if (outcome.status() != Status.OK || next.snapshot == null) {
      throw new IllegalArgumentException(
          "cannot preload " + preload.modules() + ": " + outcome.error());
    }
    var bytes = new ByteArrayOutputStream(next.snapshot.memoryBytes() + (1 << 20));
    try {
      ImageFile.writeSnapshot(next.snapshot, new DataOutputStream(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Keeps the whole state that one call leaves. */
  private static final class NextImage implements Parent, BorrowedState {
    private final Language.Interpreted language;
    @Nullable Snapshot snapshot;

    NextImage(Language.Interpreted language) {
      this.language = language;
    }

    @Override
    public String id() {
      return kind();
    }

    @Override
    public String kind() {
      return "preloaded image";
    }

    @Override
    public Tier tier() {
      return Tier.ISOLATE;
    }

    @Override
    public Loan lend(Call call) {
      return this;
    }

    @Override
    public Language.Interpreted language() {
      return language;
    }

    @Override
    public boolean lasts() {
      return true;
    }

    @Override
    public void keep(FinishedGuest guest) {
      snapshot = guest.snapshot();
    }

    @Override
    public void giveBack() {}
  }
}
