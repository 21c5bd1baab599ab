package dev.cloche.checks.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.JobFields;
import dev.cloche.server.internal.request.JsonScan;
import dev.cloche.server.internal.request.Problem;

/** A request's body is refused as the server would refuse it, or is a job that has a result. */
public final class JobFuzzer {
  private JobFuzzer() {}

  public static void fuzzerTestOneInput(byte[] body) {
    String json = new String(body, UTF_8);
    try {
      JsonScan.heapBytesOf(json);
      Guests.run(new JobFields(Fields.parse(json).allowOnly(JobFields.NAMES)).job());
    } catch (RuntimeException e) {
      assertThat(Problem.of(e).orElseThrow(() -> e).status()).isIn(400, 403);
    }
  }
}
