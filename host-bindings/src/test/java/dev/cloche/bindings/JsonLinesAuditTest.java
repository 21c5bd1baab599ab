package dev.cloche.bindings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonLinesAuditTest {
  @Test
  void everyJobAddsALineEvenAfterHalfOfOneOrAnInterrupt(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("audit.jsonl"), "{\"half");
    try (var audit = JsonLinesAudit.open(file);
        Sandbox sandbox = Sandbox.builder().audit(audit).rule(DenyList.defaults()).build()) {
      Thread.currentThread().interrupt();
      assertThatThrownBy(() -> sandbox.run(Job.javascript("eval('1')")))
          .isInstanceOf(InvalidJobException.class);
      assertThat(Thread.interrupted()).isTrue();
      String id = sandbox.run(Job.javascript("1 +\n1").user("ann")).id();
      List<String> lines = Files.readAllLines(file);
      assertThat(lines).hasSize(3).startsWith("{\"half");
      assertThat(lines.get(1)).contains("\"refused\"");
      assertThat(lines.get(2)).contains(id, "\"ann\"", "\"ok\"");
    }
  }
}
