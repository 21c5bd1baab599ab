package dev.cloche.internal.startup;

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
import dev.cloche.spi.language.Language;
import dev.cloche.spi.language.Setup;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives languages their libraries, before any call. What that runs, it runs in isolates. */
public final class LibraryInstaller {
  private static final Duration PRELOAD_TIME = Duration.ofMinutes(10);

  private final Languages languages;
  private final Pipeline pipeline;

  public LibraryInstaller(Languages languages, Pipeline pipeline) {
    this.languages = languages;
    this.pipeline = pipeline;
  }

  /** Adds libraries to a language, and loads some of their modules into its image. */
  public void install(String name, List<Path> libraries, List<String> preloaded) {
    if (!(languages.find(name) instanceof Language.Interpreted base)) {
      throw new IllegalArgumentException(name + " takes no libraries");
    }
    try {
      Language.Interpreted extended = base.withLibraries(libraries, this::run);
      languages.add(extended);
      Image image = preloaded.isEmpty() ? extended.image() : preload(extended, preloaded);
      extended.startingFrom(image).forEach(languages::add);
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot read the libraries for " + name + ": " + e, e);
    }
  }

  private Setup.Ending run(Setup setup) {
    JobSpec job = JobSpec.of(setup.language(), setup.code()).with(setup.limits());
    var files = JobFiles.NONE.withContents(GuestPaths.cleaned(setup.files()));
    job = job.with(job.inputs().withValue(setup.input()).withFiles(files));
    Report report = pipeline.run(Request.fresh(job, Request.Caller.CLOCHE));
    return new Setup.Ending(report.outcome(), report.files());
  }

  private Image preload(Language.Interpreted language, List<String> modules) {
    Limits limits =
        Limits.defaults().timeout(PRELOAD_TIME).compute(PRELOAD_TIME).memoryBytes(1 << 30);
    JobSpec job = JobSpec.of(language.name(), language.preloading(modules)).with(limits);
    var next = new NextImage();
    Outcome outcome =
        pipeline.run(Request.in(next, Program.Mode.RUN, job, Request.Caller.CLOCHE)).outcome();
    if (outcome.status() != Status.OK || next.snapshot == null) {
      throw new IllegalArgumentException("cannot preload " + modules + ": " + outcome.error());
    }
    return language.image().startingFrom(next.snapshot);
  }

  /** Keeps the whole state that one call leaves. */
  private static final class NextImage implements Parent, BorrowedState {
    @Nullable Snapshot snapshot;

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
