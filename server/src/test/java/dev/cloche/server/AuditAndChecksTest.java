package dev.cloche.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cloche.AuditRecord;
import dev.cloche.Binding;
import dev.cloche.GuestError;
import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditAndChecksTest {
  private final List<AuditRecord> records = new CopyOnWriteArrayList<>();

  @AutoClose
  private final Sandbox sandbox =
      Sandbox.builder()
          .audit(records::add)
          .rule(
              job ->
                  job.tenant().equals("unpaid")
                      ? Optional.of("the tenant is suspended")
                      : Optional.empty())
          .build();

  @Test
  void aCallIsRecordedBeforeItsCallerHearsOfIt() throws IOException {
    Job job =
        Job.javascript("await echo(input); null.x")
            .input("private")
            .tenant("acme")
            .user("u-1")
            .bind("echo", Binding.function(String.class, text -> text));
    Result result = sandbox.run(job);

    AuditRecord record = records.get(0);
    assertThat(record.id()).isEqualTo(result.id());
    assertThat(record.calls()).isEqualTo(result.calls());
    assertThat(record.toJson()).doesNotContain("private", "\n");
    JsonNode json = new ObjectMapper().readTree(record.toJson());
    assertThat(
            Stream.of(
                    "/tenant",
                    "/user",
                    "/code",
                    "/tier",
                    "/grants/0",
                    "/calls/0/outcome",
                    "/status",
                    "/error/name",
                    "/usage/hostCalls")
                .map(field -> json.at(field).asText()))
        .containsExactly(
            "acme", "u-1", job.code(), "isolate", "echo", "ok", "error", "TypeError", "1");
  }

  @Test
  void aRefusedJobIsRecordedToo() {
    assertThatThrownBy(() -> sandbox.submit(Job.javascript("").tenant("unpaid")))
        .hasMessageContaining("suspended");
    assertThatThrownBy(() -> sandbox.run(Job.of("cobol", "")))
        .isInstanceOf(InvalidJobException.class);

    assertThat(records)
        .hasSize(2)
        .allMatch(record -> record.status().isEmpty() && record.toJson().contains("\"refused\""));
    assertThat(records.get(0).codeSha256()).startsWith("e3b0c442");
  }

  @ParameterizedTest
  @CsvSource({
    "js, 'import ''util''; console.log(1); for (;;) {}', const = 1",
    "ts, 'let a: 1; for (;;) {}', let a: = 1",
    "py, 'while True: print(1)', def f(:"
  })
  void aCheckFindsSyntaxErrorsAndRunsNothing(String language, String endless, String broken) {
    List<String> printed = new ArrayList<>();
    assertThat(sandbox.check(Job.of(language, endless).onStdout(printed::add))).isEmpty();
    assertThat(sandbox.check(Job.of(language, "\n" + broken)).orElseThrow())
        .extracting(GuestError::name, GuestError::line)
        .containsExactly("SyntaxError", 2);
    assertThatThrownBy(() -> sandbox.check(Job.of(language, "").tenant("unpaid")))
        .hasMessageContaining("suspended");
    assertThat(printed).isEmpty();
    assertThat(records).isEmpty();
  }
}
