package dev.cloche.bindings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Job;
import dev.cloche.Sandbox;
import dev.cloche.bindings.TestDatabase.Kind;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"memory", "H2", "POSTGRESQL"})
class KeyValueTest {
  @AutoClose private static final Sandbox SANDBOX = Sandbox.create();

  @Parameter String place;
  private TestDatabase database;
  private KeyValue store;

  @BeforeEach
  void open() throws SQLException {
    database = place.equals("memory") ? null : TestDatabase.of(Kind.valueOf(place));
    store = database == null ? KeyValue.inMemory() : KeyValue.over(database.source());
  }

  @AfterEach
  void close() throws SQLException {
    if (database != null) {
      database.close();
    }
  }

  @Test
  void aValueOutlastsItsCallIntact() {
    String value =
        "[9007199254740993,0.12345678901234567890123,{\"$bytes\":\"AP8=\"},\"\\u0000é\",{\"$object\":{\"$bytes\":1}},null]";
    json(job(store, "await kv.set('a', 1); await kv.set('a', input)").inputJson(value));
    assertThat(json(job(store, "await kv.get('a')"))).isEqualTo(value);
    assertThat(json(job(store, "[await kv.delete('a'), await kv.delete('a'), await kv.get('a')]")))
        .isEqualTo("[true,false,null]");
  }

  @Test
  void aPrefixIsPlainTextAndKeysAreInOrder() {
    json(
        job(
            store,
            "for (const key of ['b', 'aé', 'a_', 'a%', 'az', 'A', 'a', '']) await kv.set(key, 0)"));
    assertThat(
            json(
                job(
                    store,
                    "[await kv.list('a'), await kv.list('a%'), await kv.list('_'), (await kv.list()).length]")))
        .isEqualTo("[[\"a\",\"a%\",\"a_\",\"az\",\"aé\"],[\"a%\"],[],8]");
  }

  @Test
  void tenantsAndUsersSeeOnlyTheirOwnKeys() {
    Job job =
        job(
            store.maxKeys(2),
            "const seen = [await kv.list(), await kv.get('k'), await kv.delete('k')]; await kv.set('k', input); await kv.set(input, 0); seen");
    List<Job> owners =
        List.of(
            job.tenant("a"),
            job.tenant("A"),
            job.tenant("a").user("b"),
            job.tenant("a").user("bc"),
            job.tenant("ab").user("c"),
            job.tenant("ab").user("b"));
    for (int i = 0; i < owners.size(); i++) {
      assertThat(json(owners.get(i).input("o" + i))).isEqualTo("[[],null,false]");
    }
    for (int i = 0; i < owners.size(); i++) {
      assertThat(json(owners.get(i).input("o" + i)))
          .isEqualTo("[[\"k\",\"o" + i + "\"],\"o" + i + "\",true]");
    }
  }

  @Test
  void theQuotaHoldsUnderConcurrentWriters() {
    String code =
        """
        const writes = await Promise.allSettled(Array.from({length: 20}, (_, i) => kv.set(`k${10 + i}`, 'abcde')));
        [(await kv.list()).length, ...new Set(writes.flatMap(write => write.reason?.message ?? []))]""";
    assertThat(json(job(store.maxKeys(5), code)))
        .isEqualTo("[5,\"The store's quota is 5 keys. Delete some first.\"]");
    assertThat(json(job(store.maxBytes(70), code).tenant("other")))
        .isEqualTo("[7,\"The store's quota is 70 bytes. Store less, or delete some keys first.\"]");
  }

  @Test
  void aRefusedWriteKeepsTheOldValueAndShrinkingIsAlwaysAllowed() {
    json(job(store, "await kv.set('a', 'x'.repeat(50))"));
    String code =
        "await kv.set('a', 'x'.repeat(60)).catch(() => {}); const kept = await kv.get('a'); await kv.set('a', 'x'.repeat(40)); [kept.length, (await kv.get('a')).length]";
    assertThat(json(job(store.maxBytes(10), code))).isEqualTo("[50,40]");
  }

  @Test
  void aKeyThatCannotBeStoredIsRefused() {
    assertThat(
            json(
                job(
                    store,
                    "await Promise.all(['é'.repeat(257), '\\ud800'].map(key => kv.set(key, 1).catch(error => error.message)))")))
        .contains("at most 512 bytes", "surrogate");
  }

  private static Job job(KeyValue store, String code) {
    return Job.javascript(code).bind("kv", store.binding());
  }

  private static String json(Job job) {
    var result = SANDBOX.run(job);
    assertThat(result.error()).isEmpty();
    return result.valueJson();
  }
}
