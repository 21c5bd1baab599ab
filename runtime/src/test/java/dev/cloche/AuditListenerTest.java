package dev.cloche;

import static dev.cloche.Puppet.job;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.spi.support.Digests;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class AuditListenerTest {
  private final List<String> events = new CopyOnWriteArrayList<>();
  private final List<AuditRecord> records = new CopyOnWriteArrayList<>();
  private Optional<String> obstacle = Optional.empty();
  private boolean failsToStart;

  private final Job twoHostCalls =
      job("call {'name': 'f'}; call {'name': 'f'}")
          .bind("f", Binding.function(() -> events.add("effect")));

  @AutoClose
  private final Sandbox sandbox =
      Sandbox.builder()
          .containers(new PaperBackend())
          .quotas(Quotas.defaults().maxContainers(1))
          .rule(job -> job.user().map(user -> "is " + user))
          .audit(
              new AuditListener() {
                @Override
                public void record(AuditRecord record) {
                  events.add("ended " + record.action().orElse("job"));
                  records.add(record);
                }

                @Override
                public void started(AuditRecord record) {
                  if (failsToStart) {
                    throw new IllegalStateException("the disk is full");
                  }
                  events.add("started " + record.action().orElse("job"));
                  records.add(record);
                }

                @Override
                public Optional<String> obstacle() {
                  return obstacle;
                }
              })
          .build();

  @Test
  void aRecordIsMadeOnceBeforeTheFirstEffect() {
    sandbox.run(job("count"));
    Result result = sandbox.run(twoHostCalls);

    assertThat(events).containsExactly("ended job", "started job", "effect", "effect", "ended job");
    assertThat(records.get(1).isUnfinished()).isTrue();
    assertThat(records.get(1).toJson()).contains(result.id(), "\"status\":\"started\"");
  }

  @Test
  void everythingInAContainerIsAnEffect() {
    sandbox.run(job("spawn"));
    Workspace workspace = sandbox.workspace().open();
    workspace.write("a", new byte[1]);
    workspace.run(job("count"));

    assertThat(events)
        .containsExactly(
            "started job",
            "ended job",
            "started open",
            "ended open",
            "started write",
            "ended write",
            "started exec",
            "ended exec");
  }

  @Test
  void whatCannotBeRecordedDoesNotHappen() {
    failsToStart = true;

    assertThat(sandbox.run(twoHostCalls).status()).isEqualTo(Status.OVERLOADED);
    assertThat(sandbox.run(job("hang").needs(Need.PROCESSES)).status())
        .isEqualTo(Status.OVERLOADED);
    assertThat(events).containsExactly("ended job", "ended job");
  }

  @Test
  void anObstacleRefusesJobsAndActionsButNotClosing() {
    Workspace workspace = sandbox.workspace().open();
    events.clear();
    obstacle = Optional.of("the spool is full");

    assertThatThrownBy(() -> sandbox.run(job("count")))
        .isInstanceOf(UnavailableException.class)
        .hasMessage("the spool is full");
    assertThatThrownBy(() -> workspace.delete("a")).isInstanceOf(UnavailableException.class);
    workspace.close();
    assertThat(events).containsExactly("ended close");
  }

  @Test
  void aRefusalKeepsAHashASizeAndAPrefix() {
    String large = "é".repeat(1 << 20);

    assertThatThrownBy(() -> sandbox.run(Job.of(large, large).user(large)))
        .isInstanceOf(InvalidJobException.class);

    AuditRecord refusal = records.get(0);
    assertThat(refusal.code()).isEqualTo(large.substring(0, 1024));
    assertThat(refusal.codeBytes()).isEqualTo(2 << 20);
    assertThat(refusal.codeSha256()).isEqualTo(Digests.sha256(large.getBytes(UTF_8)));
    assertThat(refusal.toJson().length()).isLessThan(5000);
  }
}
