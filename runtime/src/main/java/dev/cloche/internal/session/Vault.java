package dev.cloche.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.cloche.InvalidJobException;
import dev.cloche.InvalidStateException;
import dev.cloche.Quotas;
import dev.cloche.SandboxFullException;
import dev.cloche.SessionBusyException;
import dev.cloche.Summary;
import dev.cloche.UnavailableException;
import dev.cloche.internal.binding.HandlerThreads;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Languages;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.job.Owner;
import dev.cloche.internal.memory.Account;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.Page;
import dev.cloche.internal.registry.Terms;
import dev.cloche.internal.schedule.Alarms;
import dev.cloche.internal.storage.GuestState;
import dev.cloche.internal.storage.Shelf;
import dev.cloche.internal.storage.Source;
import dev.cloche.internal.storage.StateCodec;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.store.Entry;
import dev.cloche.spi.store.Store;
import dev.cloche.spi.support.Units;
import dev.cloche.spi.support.ValueException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * A sandbox's session store, in terms of guests: it adds, finds and reads them, and removes what
 * has expired.
 */
public final class Vault {
  /** A share of the handlers' threads that is no tenant's. */
  private static final String OWN_SHARE = "\0store";

  private static final long SWEEP_NANOS = TimeUnit.SECONDS.toNanos(5);
  private static final long COLLECTION_NANOS = TimeUnit.MINUTES.toNanos(10);
  private static final int MAX_SWEEPS_AT_ONCE = 50;

  /** A use is noted as this part of the idle timeout later than it is, so that few need a write. */
  private static final int IDLE_SLACK = 20;

  private static final long MAX_SLACK_MILLIS = 60_000;

  final Store store;
  final Shelf shelf;
  final StateCodec codec;
  final Languages languages;
  final Renewals renewals;

  /** This sandbox's calls that will replace a state, by its id. */
  final Map<String, Call> writers = new ConcurrentHashMap<>();

  private final Residents residents = new Residents();
  private final HeapBudget budget;
  private final Alarms alarms;
  private final Executor threads;

  public Vault(
      Store store,
      Shelf shelf,
      StateCodec codec,
      Languages languages,
      HeapBudget budget,
      Alarms alarms,
      HandlerThreads threads) {
    this.store = store;
    this.shelf = shelf;
    this.codec = codec;
    this.languages = languages;
    this.budget = budget;
    this.alarms = alarms;
    this.threads = work -> threads.execute(OWN_SHARE, work);
    renewals = new Renewals(alarms, this.threads);
  }

  /**
   * Starts to remove what has expired, and the builds that nothing needs, until the sandbox closes.
   */
  public void startTidying() {
    repeat(0, COLLECTION_NANOS, shelf::collect);
    repeat(
        SWEEP_NANOS,
        SWEEP_NANOS,
        () -> {
          residents.trim();
          int sweeps = 1;
          while (store.sweep(System.currentTimeMillis()) && sweeps < MAX_SWEEPS_AT_ONCE) {
            sweeps++;
          }
        });
  }

  static Owner ownerOf(Entry entry) {
    return new Owner(entry.tenant(), entry.user().isEmpty() ? null : entry.user());
  }

  /** An entry that has been altered is still listed, so that its owner can find and close it. */
  static Terms termsOf(Entry entry) {
    var terms =
        new Terms(
            new Lifetime(
                Duration.ofMillis(Math.max(1, entry.times().idle())),
                Duration.ofMillis(Math.max(1, entry.times().max()))));
    try {
      Value metadata = Value.parse(entry.metadata());
      return metadata.toJava() instanceof Map ? new Terms(terms.lifetime(), metadata) : terms;
    } catch (ValueException altered) {
      return terms;
    }
  }

  static Summary summaryOf(Entry entry) {
    return termsOf(entry)
        .summary(
            entry.id(),
            entry.language(),
            true,
            Instant.ofEpochMilli(entry.times().created()),
            Instant.ofEpochMilli(entry.expires()));
  }

  static Entry.Times timesOf(long created, Lifetime lifetime) {
    return new Entry.Times(
        created,
        System.currentTimeMillis(),
        Math.max(1, lifetime.idle().toMillis()),
        Math.max(1, lifetime.max().toMillis()));
  }

  static Store.Caps capsOf(Quotas quotas) {
    return new Store.Caps(quotas.maxSessions(), quotas.maxStoredBytes() / Store.UNIT_BYTES);
  }

  /**
   * State that is moved to another entry, or whose entry is given to another owner, does not open.
   */
  static String contextOf(Entry entry) {
    return contextOf(entry.id(), ownerOf(entry));
  }

  private static String contextOf(String id, Owner owner) {
    return id + " " + owner.tenant().length() + " " + owner.tenant() + userOf(owner);
  }

  private static String userOf(Owner owner) {
    return requireNonNullElse(owner.user(), "");
  }

  StoredGuest add(Kind kind, JobSpec job, Terms terms, GuestState state, Quotas quotas) {
    Owner owner = job.owner();
    checkStorable(owner);
    String id = Entry.newId();
    String language = languages.interpreted(owner.tenant(), job.language()).name();
    Store.Change change =
        borrowingHeap(
            owner.tenant(),
            account -> {
              account.reserve(state.heapBytes());
              return codec
                  .write(state, contextOf(id, owner), Map.of())
                  .replacing(Map.of(), shelf.provideFor(state));
            });
    var entry =
        new Entry(
            id,
            kind.stored,
            owner.tenant(),
            userOf(owner),
            language,
            terms.metadata().text(),
            timesOf(System.currentTimeMillis(), terms.lifetime()),
            0,
            0,
            change.state());
    if (store.add(entry, change.added(), capsOf(quotas)) != Store.Verdict.DONE) {
      String bytes =
          quotas.maxStoredBytes() == Long.MAX_VALUE
              ? ""
              : ", or " + Units.bytes(quotas.maxStoredBytes()) + " of them";
      throw new SandboxFullException(
          "the tenant already has "
              + quotas.maxSessions()
              + " durable "
              + kind.title
              + "s"
              + bytes);
    }
    return new StoredGuest(this, kind, entry);
  }

  /** Another owner's is as absent as one that never existed. */
  Optional<Entry> find(Kind kind, Owner owner, String id) {
    return store
        .find(id)
        .filter(
            entry ->
                entry.kind() == kind.stored
                    && ownerOf(entry).equals(owner)
                    && entry.expires() > System.currentTimeMillis());
  }

  List<Summary> list(Kind kind, Page page) {
    checkStorable(page.owner());
    return store
        .list(
            kind.stored,
            page.owner().tenant(),
            userOf(page.owner()),
            page.after(),
            page.limit(),
            System.currentTimeMillis())
        .stream()
        .map(Vault::summaryOf)
        .toList();
  }

  /** Returns an entry's state, and leaves the heap that it takes reserved. */
  StateCodec.Read read(Entry entry, Account account) {
    try {
      StateCodec.Read read = residents.find(entry);
      if (read == null) {
        read =
            codec.read(
                Source.of(store, entry), contextOf(entry), entry.tenant(), shelf, account::reserve);
      } else {
        account.reserve(read.state().heapBytes());
      }
      remember(entry, read);
      return read;
    } catch (Halt noRoom) {
      throw noRoom();
    } catch (InvalidStateException e) {
      // A writer removes the chunks that it no longer needs, perhaps from under this reader.
      if (store.find(entry.id()).filter(now -> now.version() == entry.version()).isEmpty()) {
        throw new SessionBusyException();
      }
      throw e;
    }
  }

  /** A small session is read with its entry, which each call reads anyway. */
  void remember(Entry entry, StateCodec.Read read) {
    if (!read.chunks().isEmpty() || entry.kind() == Entry.Kind.PROGRAM) {
      residents.put(entry, read);
    }
  }

  /** For one that has been removed. */
  void forget(String id, Halt reason) {
    residents.remove(id);
    Call running = writers.get(id);
    if (running != null) {
      running.stop(reason);
    }
  }

  void touch(Entry entry) {
    if (System.currentTimeMillis() > entry.times().used()) {
      store.touch(entry.id(), useOf(entry));
    }
  }

  static long useOf(Entry entry) {
    return System.currentTimeMillis()
        + Math.min(entry.times().idle() / IDLE_SLACK, MAX_SLACK_MILLIS);
  }

  <T> T borrowingHeap(String tenant, Function<Account, T> work) {
    return Sessions.borrowingHeap(budget, tenant, work);
  }

  static SandboxFullException noRoom() {
    return new SandboxFullException("there is no memory to spare for the stored state");
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Closing the sandbox cancels it.
  private void repeat(long firstNanos, long laterNanos, Runnable work) {
    alarms.after(
        firstNanos,
        () ->
            threads.execute(
                () -> {
                  try {
                    work.run();
                  } catch (UnavailableException e) {
                    System.getLogger("dev.cloche")
                        .log(System.Logger.Level.DEBUG, "The session store is left untidy", e);
                  } finally {
                    repeat(laterNanos, laterNanos, work);
                  }
                }));
  }

  /** A store would turn a lone surrogate into {@code ?}, and so one name into another. */
  private static void checkStorable(Owner owner) {
    String names = owner.tenant() + " " + userOf(owner);
    if (names.indexOf('\0') >= 0 || !UTF_8.newEncoder().canEncode(names)) {
      throw new InvalidJobException(
          "tenant", "and user may not hold NUL or half of a surrogate pair, to be stored");
    }
  }
}
