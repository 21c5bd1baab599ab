package dev.cloche.internal.pipeline;

import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Loan;
import dev.cloche.internal.call.Parent;
import dev.cloche.spi.call.Halt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Lets a call in: it borrows its parent's state, and counts as unfinished until it leaves. */
public final class Admit {
  private final Set<Call> unfinished = ConcurrentHashMap.newKeySet();

  Loan enter(Call call) {
    Parent parent = call.request().parent();
    Loan loan = parent == null ? Loan.NONE : parent.lend(call);
    unfinished.add(call);
    return loan;
  }

  void leave(Call call, Loan loan) {
    unfinished.remove(call);
    loan.giveBack();
  }

  void cancelAll() {
    unfinished.forEach(call -> call.stop(Halt.cancelled()));
  }
}
