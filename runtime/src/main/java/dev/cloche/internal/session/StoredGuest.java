package dev.cloche.internal.session;

import dev.cloche.EndedException;
import dev.cloche.SessionBusyException;
import dev.cloche.Summary;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Loan;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.job.Owner;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.Terms;
import dev.cloche.internal.storage.GuestState;
import dev.cloche.internal.storage.StateCodec;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.store.Entry;

/**
 * A handle on a session or a prepared program in a store. It holds no state, and any number may
 * exist.
 */
final class StoredGuest implements Kept {
  private final Vault vault;
  private final Kind kind;
  private final String id;
  private final Owner owner;
  private final String language;

  StoredGuest(Vault vault, Kind kind, Entry entry) {
    this.vault = vault;
    this.kind = kind;
    id = entry.id();
    owner = Vault.ownerOf(entry);
    language = entry.language();
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public String kind() {
    return kind.title;
  }

  @Override
  public Owner owner() {
    return owner;
  }

  @Override
  public String language() {
    return language;
  }

  @Override
  public Terms terms() {
    return Vault.termsOf(entry());
  }

  @Override
  public boolean isDurable() {
    return true;
  }

  @Override
  public boolean isOpen() {
    return vault.find(kind, owner, id).isPresent();
  }

  @Override
  public Summary summary() {
    return Vault.summaryOf(entry());
  }

  @Override
  public GuestState state() {
    Entry entry = entry();
    vault.touch(entry);
    return vault.borrowingHeap(owner.tenant(), account -> vault.read(entry, account).state());
  }

  @Override
  public void extend(Lifetime lifetime) {
    Entry.Times times = Vault.timesOf(entry().times().created(), lifetime);
    if (!vault.store.extend(id, times)) {
      throw ended();
    }
  }

  @Override
  public void close() {
    vault.store.remove(id, Long.MAX_VALUE);
    vault.forget(id, Halt.cancelled("The " + kind.title + " was closed."));
  }

  @Override
  public JobSpec adopt(JobSpec job) {
    return kind.adopt(job, owner);
  }

  @Override
  public Loan lend(Call call) {
    boolean writes =
        call.request().mode() == Program.Mode.CELL || call.request().mode() == Program.Mode.LOAD;
    if (writes && vault.writers.putIfAbsent(id, call) != null) {
      throw new SessionBusyException();
    }
    try {
      Entry entry = entry();
      if (entry.leasedUntil() > System.currentTimeMillis()) {
        throw new SessionBusyException();
      }
      StateCodec.Read read = vault.read(entry, call.meter().account());
      if (!writes) {
        vault.touch(entry);
      }
      return new Lease(call, this, entry, read, vault);
    } catch (RuntimeException | Error e) {
      vault.writers.remove(id, call);
      call.meter().account().close();
      throw e;
    }
  }

  private Entry entry() {
    return vault.find(kind, owner, id).orElseThrow(this::ended);
  }

  private EndedException ended() {
    return new EndedException("the " + kind.title + " was closed, or has expired");
  }
}
