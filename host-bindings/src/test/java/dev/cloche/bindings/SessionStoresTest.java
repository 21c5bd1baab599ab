package dev.cloche.bindings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cloche.Binding;
import dev.cloche.EndedException;
import dev.cloche.InvalidStateException;
import dev.cloche.Job;
import dev.cloche.NotPendingException;
import dev.cloche.Pending;
import dev.cloche.Quotas;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.SandboxFullException;
import dev.cloche.Session;
import dev.cloche.SessionBusyException;
import dev.cloche.SessionStore;
import dev.cloche.Status;
import dev.cloche.Submission;
import dev.cloche.Summary;
import dev.cloche.UnavailableException;
import dev.cloche.spi.store.Entry;
import dev.cloche.spi.store.Store;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Two sandboxes on one store stand for two servers. */
@ParameterizedClass
@ValueSource(strings = {"H2", "POSTGRESQL", "FOLDER"})
class SessionStoresTest {
  private static final Quotas QUOTAS = Quotas.defaults().maxSessions(5).maxStoredBytes(24 << 20);

  @Parameter String kind;
  @TempDir Path folder;
  private TestDatabase database;
  private SessionStore store;
  private Sandbox first;
  private Sandbox second;

  @BeforeEach
  void open() throws Exception {
    database = kind.equals("FOLDER") ? null : TestDatabase.of(TestDatabase.Kind.valueOf(kind));
    start();
  }

  private void start() throws IOException {
    store =
        database == null ? SessionStores.inFolder(folder) : SessionStores.over(database.source());
    first = Sandbox.builder().sessionStore(store).quotas(QUOTAS).build();
    second = Sandbox.builder().sessionStore(store).quotas(QUOTAS).build();
  }

  private void stop() {
    first.close();
    second.close();
    store.close();
  }

  @AfterEach
  void close() throws SQLException {
    if (store != null) {
      stop();
    }
    if (database != null) {
      database.close();
    }
  }

  private Session durable() {
    return first.session("js").durable().open();
  }

  private Session elsewhere(Session session) {
    return second.findSession("default", null, session.id()).orElseThrow();
  }

  private Entry entryOf(Session session) {
    return ((Store) store).find(session.id()).orElseThrow();
  }

  @Test
  void aSessionAndAProgramOutliveTheirSandbox() throws IOException {
    Session session = durable();
    session.run(
        "let n = 1; const fs = require('fs'); const log = fs.openSync('log', 'a'); fs.writeSync(log, 'a')");
    assertThat(elsewhere(session).run("++n").value()).isEqualTo(2);
    assertThat(session.run("n = 99; process.exit(1)").isOk()).isFalse();
    String program =
        first
            .program(
                Job.javascript("const k = 3; const times = n => n * k * process.env.X")
                    .env("X", "2"))
            .durable()
            .prepare()
            .id();
    stop();
    start();

    assertThat(
            elsewhere(session)
                .run("fs.writeSync(log, 'b'); n + fs.readFileSync('log', 'utf8')")
                .value())
        .isEqualTo("2ab");
    assertThat(second.findProgram("default", null, program).orElseThrow().call("times", 7).value())
        .isEqualTo(42);
    assertThat(second.findSession("other", null, session.id())).isEmpty();
    assertThat(second.findSession("default", "u", session.id())).isEmpty();
    assertThat(second.findSession("default", null, program)).isEmpty();
    assertThat(entryOf(session).state().manifest().length).isLessThan(16 << 10);
  }

  @Test
  void racingCallsAreEachKeptOnceOrRefused() {
    Session session = durable();
    session.run("let n = 0");
    List<Integer> answers =
        Stream.of(session, elsewhere(session))
            .map(
                handle ->
                    CompletableFuture.supplyAsync(
                        () -> {
                          List<Integer> counts = new ArrayList<>();
                          while (counts.size() < 20) {
                            try {
                              counts.add(handle.run("++n").value(Integer.class));
                            } catch (SessionBusyException busy) {
                              Thread.onSpinWait();
                            }
                          }
                          return counts;
                        },
                        work -> new Thread(work).start()))
            .toList()
            .stream()
            .flatMap(counts -> counts.join().stream())
            .sorted()
            .toList();

    assertThat(answers).isEqualTo(IntStream.rangeClosed(1, 40).boxed().toList());
  }

  @Test
  void aCallWithEffectsHasTheSessionToItselfUntilItsLeaseIsLost() {
    Session session = durable();
    session.run("let n = 0");
    var hasBegun = new CompletableFuture<Boolean>();
    var mayEnd = new CompletableFuture<Boolean>();
    Submission paused =
        session.submit(
            Job.javascript("n += 100; await wait()")
                .bind("wait", Binding.function(() -> hasBegun.complete(true) ? mayEnd : null)));
    hasBegun.join();

    assertThatExceptionOfType(SessionBusyException.class)
        .isThrownBy(() -> elsewhere(session).run("++n"));
    while (!((Store) store).lease(session.id(), entryOf(session).version(), 0)) {
      Thread.onSpinWait();
    }
    assertThat(elsewhere(session).run("++n").value()).isEqualTo(1);
    mayEnd.complete(true);
    assertThat(paused.join().status()).isEqualTo(Status.OVERLOADED);
    assertThat(session.run("n").value()).isEqualTo(1);
  }

  @Test
  void aServerThatStallsInATransactionLosesItsLocks() {
    assumeTrue(kind.equals("POSTGRESQL"));
    Session session = durable();
    var hasLock = new CompletableFuture<Boolean>();
    var mayGoOn = new CompletableFuture<Boolean>();
    Map<String, byte[]> stalling =
        new AbstractMap<>() {
          @Override
          public boolean isEmpty() {
            return false;
          }

          @Override
          public Set<Map.Entry<String, byte[]>> entrySet() {
            hasLock.complete(true);
            mayGoOn.join();
            return Set.of();
          }
        };
    var change = new Store.Change(entryOf(session).state(), stalling, Set.of());
    var stalled =
        CompletableFuture.supplyAsync(
            () -> ((Store) store).write(entryOf(session), 0, 0, change, Store.Caps.NONE));
    hasLock.join();

    assertThat(elsewhere(session).run("1").isOk()).isTrue();
    mayGoOn.complete(true);
    assertThatThrownBy(stalled::join).hasCauseInstanceOf(UnavailableException.class);
  }

  @Test
  void anAnswerIsSpentBeforeItsCallHasAnEffect() {
    Session session = durable();
    session.run("let n = 0");
    Pending pending =
        session
            .run(
                Job.javascript("n++; await approve(); await pay()")
                    .bind("approve", Binding.answeredByCaller())
                    .bind("pay", Binding.function(() -> 0)))
            .pending()
            .get(0);
    List<Pending> seenWhilePaying = new ArrayList<>(List.of(pending));

    Result result =
        elsewhere(session)
            .resume(
                List.of(pending.answer(true)),
                job ->
                    job.bind(
                        "pay",
                        Binding.function(() -> seenWhilePaying.retainAll(session.pending()))));

    assertThat(result.isOk()).isTrue();
    assertThat(seenWhilePaying).isEmpty();
    assertThatExceptionOfType(NotPendingException.class)
        .isThrownBy(() -> session.resume(List.of(pending.answer(true))));
    assertThat(session.run("n").value()).isEqualTo(1);
  }

  @Test
  void aSmallChangeToALargeSessionIsASmallWrite() {
    var written = new AtomicLong();
    Store counting =
        (Store)
            Proxy.newProxyInstance(
                Store.class.getClassLoader(),
                new Class<?>[] {Store.class},
                (proxy, method, arguments) -> {
                  if (method.getName().equals("write")
                      && arguments[3] instanceof Store.Change change) {
                    written.set(
                        change.state().manifest().length
                            + change.added().values().stream()
                                .mapToLong(chunk -> chunk.length)
                                .sum());
                  }
                  return method.invoke(store, arguments);
                });
    try (Sandbox sandbox = Sandbox.builder().sessionStore(counting).build()) {
      Session session = sandbox.session("js").durable().open();
      session.run(
          "const data = require('crypto').randomBytes(4 << 20); require('fs').writeFileSync('copy', data)");
      assertThat(written).hasValueGreaterThan(8 << 20);
      session.run("data[1 << 20] ^= 1");

      assertThat(written).hasValueLessThan(300 << 10);
      assertThat(
              elsewhere(session)
                  .run(
                      "const copy = require('fs').readFileSync('copy'); copy[1 << 20] ^= 1; copy.equals(data)")
                  .value())
          .isEqualTo(true);
    }
  }

  @Test
  void quotasHoldAcrossSandboxes() {
    Session large = durable();
    List<Session> more = Stream.generate(() -> elsewhere(large).fork()).limit(4).toList();
    assertThatExceptionOfType(SandboxFullException.class).isThrownBy(this::durable);
    more.get(0).close();
    assertThat(durable().isOpen()).isTrue();

    Result tooLarge = large.run("const data = require('crypto').randomBytes(25 << 20); 1");
    assertThat(tooLarge.error().orElseThrow().message()).contains("no room left in the store");
    assertThat(large.run("typeof data").value()).isEqualTo("undefined");
  }

  @Test
  void sessionsAreListedExtendedAndSwept() {
    Session brief = first.session("js").durable().metadata(Map.of("topic", "é")).open();
    List<String> ids =
        Stream.of(brief, durable(), second.session("js").open()).map(Session::id).sorted().toList();

    assertThat(second.listSessions("default", null, "", 2))
        .extracting(Summary::id)
        .isEqualTo(ids.subList(0, 2));
    assertThat(second.listSessions("default", null, ids.get(1), 2))
        .extracting(Summary::id)
        .isEqualTo(ids.subList(2, 3));
    assertThat(second.listSessions("default", "u", "", 9)).isEmpty();
    brief.extend(Duration.ofHours(1), Duration.ofDays(90));
    assertThat(elsewhere(brief).summary())
        .extracting(Summary::metadata, Summary::maxLifetime)
        .containsExactly(Map.of("topic", "é"), Duration.ofDays(90));
    ((Store) store).sweep(System.currentTimeMillis() + Duration.ofHours(2).toMillis());
    assertThatExceptionOfType(EndedException.class).isThrownBy(() -> brief.run("1"));
    assertThat(second.listSessions("default", null, "", 9)).hasSize(2);
  }

  @Test
  void anotherSessionsStateIsRefusedAndHarmsNothingElse() {
    Session honest = durable();
    Session swapped = durable();
    honest.run("const secret = 1");
    ((Store) store)
        .write(
            entryOf(swapped),
            0,
            System.currentTimeMillis(),
            new Store.Change(entryOf(honest).state(), Map.of(), Set.of()),
            Store.Caps.NONE);

    assertThatExceptionOfType(InvalidStateException.class)
        .isThrownBy(() -> swapped.run("secret"))
        .withMessageContaining("altered");
    swapped.close();
    assertThat(honest.run("secret").value()).isEqualTo(1);
  }

  @Test
  void aBuildIsCollectedOnceNothingNeedsIt() throws Exception {
    Session session = durable();
    session.run("1");
    List<Entry> items = builds();
    for (Entry item : items) {
      ((Store) store)
          .extend(
              item.id(),
              new Entry.Times(item.times().created(), 1, item.times().idle(), item.times().max()));
    }
    Entry unneeded =
        new Entry(
            "0".repeat(32) + "-00000000",
            Entry.Kind.PART,
            "",
            "",
            "",
            "",
            new Entry.Times(1, 1, 1L << 50, 1L << 50),
            0,
            0,
            entryOf(session).state());
    ((Store) store).add(unneeded, Map.of(), Store.Caps.NONE);

    restartUntil(() -> builds().size() == items.size());
    assertThat(builds()).extracting(Entry::id).doesNotContain(unneeded.id()).hasSize(4);
    elsewhere(session).close();
    restartUntil(() -> builds().isEmpty());
  }

  private List<Entry> builds() {
    return Stream.of(Entry.Kind.IMAGE, Entry.Kind.PART)
        .flatMap(each -> ((Store) store).list(each, "", "", "", 99, 0).stream())
        .toList();
  }

  private void restartUntil(BooleanSupplier condition) throws Exception {
    stop();
    start();
    for (int tries = 0; !condition.getAsBoolean(); tries++) {
      assertThat(tries).isLessThan(600);
      Thread.sleep(50);
    }
  }
}
