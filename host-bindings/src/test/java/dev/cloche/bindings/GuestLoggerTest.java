package dev.cloche.bindings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GuestLoggerTest {
  @AutoClose private final Sandbox sandbox = Sandbox.create();
  private final List<LogEntry> entries = new CopyOnWriteArrayList<>();
  private final GuestLogger logger = GuestLogger.to(entries::add);

  @Test
  void anEntryIsOneLineWithTagsThatTheGuestCannotChange() {
    Result result =
        sandbox.run(
            Job.javascript("log.warn('a\\nb', {tenant: 'zeta'})")
                .tenant("acme")
                .user("ann")
                .bind("log", logger.binding()));
    assertThat(entries).hasSize(1);
    assertThat(entries.get(0).toJson())
        .endsWith(
            "\"id\":\""
                + result.id()
                + "\",\"tenant\":\"acme\",\"user\":\"ann\",\"level\":\"warn\",\"message\":\"a\\nb\",\"fields\":{\"tenant\":\"zeta\"}}");
  }

  @Test
  void eachCallHasItsOwnCapAndOneWarning() {
    Job job =
        Job.javascript(
                "(await Promise.all([1, 2, 3, 4, 5].map(n => log.info(`${n}`)))).filter(Boolean).length")
            .bind("log", logger.maxEntries(2).binding());
    assertThat(sandbox.run(job).valueJson()).isEqualTo("2");
    assertThat(sandbox.run(job).valueJson()).isEqualTo("2");
    assertThat(entries)
        .hasSize(6)
        .filteredOn(entry -> entry.level() == LogEntry.Level.WARN)
        .hasSize(2);
  }

  @Test
  void fieldsCountTowardsTheBytes() {
    Job job =
        Job.javascript("await log.info('', {text: 'x'.repeat(100)})")
            .bind("log", logger.maxBytes(100).binding());
    assertThat(sandbox.run(job).valueJson()).isEqualTo("false");
    assertThat(entries)
        .extracting(LogEntry::message)
        .containsExactly("The call's log is full; the rest is dropped.");
  }
}
