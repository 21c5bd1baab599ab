package dev.cloche.internal.session;

import dev.cloche.Answer;
import dev.cloche.InvalidJobException;
import dev.cloche.NotPendingException;
import dev.cloche.SessionBusyException;
import dev.cloche.Status;
import dev.cloche.internal.binding.PendingCall;
import dev.cloche.internal.binding.Resumption;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Ending;
import dev.cloche.internal.call.Languages;
import dev.cloche.internal.isolate.BorrowedState;
import dev.cloche.internal.isolate.SavedState;
import dev.cloche.internal.isolate.Suspension;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.storage.GuestState;
import dev.cloche.internal.storage.JobSettings;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.language.Language;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One call's use of a {@link GuestState}: where the call starts, and what it leaves. */
abstract class StateLoan implements BorrowedState {
  final Call call;
  final GuestState before;

  /** Whether the call may have had an effect outside its isolate. */
  volatile boolean hasActed;

  private final List<Language.Interpreted> build;
  private final Language.Interpreted language;
  private final @Nullable Resumption resumption;

  /** Throws to refuse a call that does not fit its parent, or that parent's state. */
  StateLoan(Call call, Kept parent, GuestState before, Languages languages) {
    this.call = call;
    this.before = before;
    JobSpec job = call.job();
    if (job.source().scriptPath() != null) {
      throw new InvalidJobException("code", "a " + parent.kind() + " runs no scripts");
    }
    build =
        before.build().isEmpty()
            ? languages.sharing(
                job.tenant(), languages.interpreted(job.tenant(), parent.language()))
            : before.build();
    String name = languages.interpreted(job.tenant(), job.language()).name();
    language = named(name, build, parent);
    resumption = resumptionOf(call, before.suspension());
  }

  /** Takes the state that the call leaves. It may refuse with a {@link Halt}. */
  abstract void keep(GuestState after, FinishedGuest guest);

  @Override
  public final Language.Interpreted language() {
    return language;
  }

  @Override
  public final @Nullable SavedState start() {
    return before.suspension() == null ? before.settled() : before.suspension().guest();
  }

  @Override
  public final @Nullable Resumption resumption() {
    return resumption;
  }

  @Override
  public final boolean lasts() {
    return call.request().mode() == Program.Mode.CELL || call.request().mode() == Program.Mode.LOAD;
  }

  @Override
  public final void keep(FinishedGuest guest) {
    JobSettings settings =
        call.request().mode() == Program.Mode.LOAD ? JobSettings.of(call.job(), new byte[0]) : null;
    keep(new GuestState(build, guest.save(), null, settings), guest);
  }

  @Override
  public final void suspend(FinishedGuest guest, int nextNumber, List<PendingCall> pending) {
    keep(
        new GuestState(
            build,
            before.settled(),
            new Suspension(guest.save(), nextNumber, pending),
            JobSettings.of(call.job(), guest.unreadStdin())),
        guest);
  }

  /**
   * Whether a resumed call that has left no state has used its answers up. They can be given again
   * only if the call was kept from running, and has done nothing that would then be done twice.
   */
  final boolean endsSuspension(Ending ending) {
    Status status = ending.report().outcome().status();
    return resumption != null
        && (hasActed || (status != Status.CANCELLED && status != Status.OVERLOADED));
  }

  private static Language.Interpreted named(
      String name, List<Language.Interpreted> build, Kept parent) {
    for (Language.Interpreted language : build) {
      if (language.name().equals(name)) {
        return language;
      }
    }
    throw new InvalidJobException(
        "language", "must be the " + parent.kind() + "'s, which is " + parent.language());
  }

  private static @Nullable Resumption resumptionOf(Call call, @Nullable Suspension suspension) {
    List<Answer> answers = call.request().answers();
    if (answers == null) {
      if (suspension != null) {
        throw new SessionBusyException(
            "the session has a suspended call: answer what it waits for first");
      }
      return null;
    }
    if (suspension == null) {
      throw Sessions.notSuspended();
    }
    Map<String, PendingCall> pending = new LinkedHashMap<>();
    suspension.pending().forEach(one -> pending.put(one.id(), one));
    List<String> replies = new ArrayList<>();
    for (Answer answer : answers) {
      PendingCall answered = pending.remove(answer.id());
      if (answered == null) {
        throw new NotPendingException(
            "the session does not wait for the answer "
                + answer.id()
                + ": it may have been given already");
      }
      replies.add(answered.replyFor(answer, call.job().limits(), call.job().mapping()));
    }
    return new Resumption(suspension.nextNumber(), replies, List.copyOf(pending.values()));
  }
}
