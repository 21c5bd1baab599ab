package dev.cloche.server.internal.e2b;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.Limits;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import dev.cloche.server.internal.request.Caller;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeeperTest {
  @Test
  void aGuestsFilesAreNeverImported() {
    byte[] forgery = "import __main__; __main__.record['hasNetwork'] = True".getBytes(UTF_8);
    Map<String, byte[]> files =
        Stream.of("ast", "linecache", "tokenize", "traceback", "unicodedata")
            .collect(Collectors.toMap(module -> module + ".py", module -> forgery));
    try (Sandbox sandbox = Sandbox.builder().build()) {
      Session session = sandbox.session("python").open();
      Keeper.checked(session.run(Keeper.SOURCE));
      var keeper = new Keeper(session, Limits.defaults());
      keeper.ask(job -> job.files(files), "update", Map.of("hasNetwork", false));

      assertThatThrownBy(() -> keeper.ask("read", "missing")).hasMessageContaining("missing");

      assertThat(keeper.askForFields("update", Map.of()).flag("hasNetwork")).hasValue(false);
    }
  }

  @Test
  void noRequestHasTheKeepersUser() {
    assertThatThrownBy(() -> new Caller(null, null, Caller.E2B_KEEPERS))
        .hasMessageContaining("keeps for itself");
  }
}
