package dev.cloche;

import static dev.cloche.Puppet.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class SessionStateTest {
  @AutoClose private final Sandbox sandbox = Sandbox.create();
  private final Session session = sandbox.session("puppet").tenant("acme").open();

  @Test
  void anErrorKeepsTheStateAndALimitRollsItBack() {
    session.run("count; throw up");
    session.run(job("count; spin").limits(Limits.defaults().fuel(100)));

    assertThat(session.run("await 5; count").value()).isEqualTo(2);
    assertThat(sandbox.run(job("count")).value()).isEqualTo(1);
  }

  @Test
  void aForkGoesItsOwnWay() {
    session.run("count");
    Session fork = session.fork();

    assertThat(fork.run("count; count").value()).isEqualTo(3);
    assertThat(session.run("count").value()).isEqualTo(2);
  }

  @Test
  void aPreparedProgramsCallsLeaveNothing() {
    PreparedProgram program = sandbox.prepare(job("count"));

    assertThat(List.of(program.call("count"), program.call("count")))
        .extracting(Result::value)
        .containsExactly(2, 2);
  }

  @Test
  void itRunsOneCallAtATimeAndClosingStopsThat() {
    Submission first = session.submit(job("await 99999"));
    assertThatThrownBy(() -> session.run("count")).isInstanceOf(SessionBusyException.class);
    session.close();

    assertThat(first.join().error().orElseThrow().message()).isEqualTo("The session was closed.");
    assertThatThrownBy(() -> session.run("count")).isInstanceOf(EndedException.class);
  }

  @Test
  void onlyItsOwnerFindsOrUsesIt() {
    assertThat(sandbox.findSession("acme", null, session.id())).isPresent();
    assertThat(sandbox.findSession("acme", "someone", session.id())).isEmpty();
    assertThat(sandbox.findSession("other", null, session.id())).isEmpty();
    assertThat(sandbox.findProgram("acme", null, session.id())).isEmpty();
    assertThatThrownBy(() -> session.run(job("count").tenant("other")))
        .hasMessage("tenant: is not the owner's");
  }
}
