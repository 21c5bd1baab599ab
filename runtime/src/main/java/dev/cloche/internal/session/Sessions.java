package dev.cloche.internal.session;

import dev.cloche.InvalidJobException;
import dev.cloche.NotPendingException;
import dev.cloche.Quotas;
import dev.cloche.SandboxFullException;
import dev.cloche.Summary;
import dev.cloche.internal.call.Languages;
import dev.cloche.internal.job.Identity;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.job.Owner;
import dev.cloche.internal.memory.Account;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.registry.Page;
import dev.cloche.internal.registry.Registry;
import dev.cloche.internal.registry.Terms;
import dev.cloche.internal.storage.GuestState;
import dev.cloche.internal.storage.SavedBytes;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.language.Language;
import dev.cloche.spi.store.Entry;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens, finds and lists sessions and prepared programs, in the heap and in the store. */
public final class Sessions {
  private final Registry registry;
  private final Languages languages;
  private final HeapBudget budget;
  private final Function<String, Quotas> quotas;
  private final SavedBytes savedBytes;
  private final @Nullable Vault vault;

  public Sessions(
      Registry registry,
      Languages languages,
      HeapBudget budget,
      Function<String, Quotas> quotas,
      SavedBytes savedBytes,
      @Nullable Vault vault) {
    this.registry = registry;
    this.languages = languages;
    this.budget = budget;
    this.quotas = quotas;
    this.savedBytes = savedBytes;
    this.vault = vault;
  }

  /** The refusal of answers for a session that waits for none. */
  public static NotPendingException notSuspended() {
    return new NotPendingException(
        "the session has no suspended call: its answers may have been given already");
  }

  /** Opens a session for a job's owner and language, that has no state yet. */
  public Kept open(JobSpec job, Terms terms, boolean isDurable) {
    return open(Kind.SESSION, job, terms, isDurable, GuestState.NONE);
  }

  /** The same, with the state that {@link #save} gave. */
  public Kept restore(JobSpec job, Terms terms, boolean isDurable, byte[] saved) {
    Language.Interpreted language = languages.interpreted(job.tenant(), job.language());
    GuestState state =
        borrowingHeap(
            budget,
            job.tenant(),
            account -> savedBytes.read(saved, job.tenant(), account::reserve));
    if (!state.build().isEmpty() && !state.build().get(0).sharesInterpreterWith(language)) {
      throw new InvalidJobException(
          "language", "must be the saved session's, which is " + state.build().get(0).name());
    }
    return open(Kind.SESSION, job, terms, isDurable, state);
  }

  public byte[] save(Kept session, boolean withBuild) {
    return savedBytes.write(session.state(), session.owner().tenant(), withBuild);
  }

  /** Opens a session with the state that another had after its last call that ended. */
  public Kept fork(Kept original) {
    JobSpec job = JobSpec.of(original.language(), "").with(new Identity(original.owner(), true));
    return open(
        Kind.SESSION, job, original.terms(), original.isDurable(), original.state().rolledBack());
  }

  /** Opens a program that has yet to be loaded. */
  public Kept openProgram(JobSpec job, Terms terms, boolean isDurable) {
    return open(Kind.PROGRAM, job, terms, isDurable, GuestState.NONE);
  }

  public Optional<Kept> findSession(Owner owner, String id) {
    return find(Kind.SESSION, owner, id);
  }

  public Optional<Kept> findProgram(Owner owner, String id) {
    return find(Kind.PROGRAM, owner, id);
  }

  /**
   * The job that a program's calls start from, unless it has not been loaded. A stored one has no
   * bindings.
   */
  public Optional<JobSpec> templateOf(Kept program) {
    return Optional.ofNullable(program.state().settings())
        .map(
            settings ->
                program instanceof HeapGuest inHeap
                    ? inHeap.template
                    : settings.toJob().with(new Identity(program.owner(), true)));
  }

  public List<Summary> listSessions(Page page) {
    return list(Kind.SESSION, page);
  }

  public List<Summary> listPrograms(Page page) {
    return list(Kind.PROGRAM, page);
  }

  /** Does work with an account that lasts no longer. */
  static <T> T borrowingHeap(HeapBudget budget, String tenant, Function<Account, T> work) {
    Account account = budget.open(tenant);
    try {
      return work.apply(account);
    } catch (Halt overloaded) {
      throw Vault.noRoom();
    } finally {
      account.close();
    }
  }

  private Kept open(Kind kind, JobSpec job, Terms terms, boolean isDurable, GuestState state) {
    Quotas granted = quotas.apply(job.tenant());
    if (isDurable) {
      if (vault == null) {
        throw new InvalidJobException("durable", "needs a session store, and the sandbox has none");
      }
      return vault.add(kind, job, terms, state, granted);
    }
    var guest = new HeapGuest(registry, budget, languages, kind, job, terms);
    try {
      guest.begin(state);
    } catch (Halt overloaded) {
      guest.close();
      throw new SandboxFullException("there is no memory to spare for another " + kind.title);
    }
    return registry.add(guest, granted.maxSessions());
  }

  private Optional<Kept> find(Kind kind, Owner owner, String id) {
    if (vault != null && Entry.isId(id)) {
      return vault.find(kind, owner, id).map(entry -> new StoredGuest(vault, kind, entry));
    }
    return registry.find(HeapGuest.class, kind.title, owner, id).map(Kept.class::cast);
  }

  private List<Summary> list(Kind kind, Page page) {
    return Stream.concat(
            registry.list(HeapGuest.class, kind.title, page).stream(),
            vault == null ? Stream.empty() : vault.list(kind, page).stream())
        .sorted(Comparator.comparing(Summary::id))
        .limit(page.limit())
        .toList();
  }
}
