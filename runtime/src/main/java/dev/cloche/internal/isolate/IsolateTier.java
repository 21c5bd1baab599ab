package dev.cloche.internal.isolate;

import static java.util.Objects.requireNonNullElse;

import dev.cloche.internal.binding.HandlerThreads;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.ExecutionTier;
import dev.cloche.internal.call.Languages;
import dev.cloche.internal.call.Loan;
import dev.cloche.internal.schedule.Scheduler;
import dev.cloche.spi.language.Language;

/** Runs calls in WebAssembly isolates, on the scheduler's threads. */
public final class IsolateTier implements ExecutionTier {
  private final Languages languages;
  private final Scheduler scheduler;
  private final SlotPool slots;
  private final HandlerThreads handlers;
  private final Tools tools;
  private final ThreadQuota threads;

  public IsolateTier(
      Languages languages,
      Scheduler scheduler,
      SlotPool slots,
      HandlerThreads handlers,
      ThreadQuota threads) {
    this.threads = threads;
    this.languages = languages;
    this.scheduler = scheduler;
    this.slots = slots;
    this.handlers = handlers;
    tools = new Tools(slots);
  }

  @Override
  public void start(Call call, Loan loan, Sequel sequel) {
    BorrowedState state = loan instanceof BorrowedState borrowed ? borrowed : BorrowedState.NONE;
    Language language =
        requireNonNullElse(
            state.language(), languages.find(call.job().tenant(), call.job().language()));
    IsolateJob job = IsolateJob.of(call, language, state);
    var isolate = new Isolate(job, call.meter(), slots);
    new IsolateRun(job, isolate, tools, scheduler, handlers, threads, sequel).queue();
  }
}
