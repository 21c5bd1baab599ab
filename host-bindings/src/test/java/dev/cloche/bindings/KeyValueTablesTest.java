package dev.cloche.bindings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.cloche.Job;
import dev.cloche.Sandbox;
import dev.cloche.bindings.TestDatabase.Kind;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KeyValueTablesTest {
  @ParameterizedTest
  @EnumSource(Kind.class)
  void storesThatStartTogetherShareTheirData(Kind kind) throws SQLException {
    try (var database = TestDatabase.of(kind);
        Sandbox sandbox = Sandbox.create()) {
      List<KeyValue> stores =
          IntStream.range(0, 4)
              .parallel()
              .mapToObj(unused -> KeyValue.over(database.source()))
              .toList();
      sandbox.run(Job.javascript("await kv.set('a', 7)").bind("kv", stores.get(0).binding()));
      assertThat(
              sandbox
                  .run(Job.javascript("await kv.get('a')").bind("kv", stores.get(3).binding()))
                  .valueJson())
          .isEqualTo("7");
    }
  }

  @ParameterizedTest
  @EnumSource(Kind.class)
  void tablesOfAnotherVersionAreRefused(Kind kind) throws SQLException {
    try (var database = TestDatabase.of(kind)) {
      KeyValue.over(database.source());
      database.execute("update cloche_kv_schema set version = 2");
      assertThatIllegalStateException()
          .isThrownBy(() -> KeyValue.over(database.source()))
          .withMessageContaining("schema version 2");
    }
  }
}
