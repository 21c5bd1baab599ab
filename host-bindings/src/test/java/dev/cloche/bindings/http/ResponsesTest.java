package dev.cloche.bindings.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Job;
import dev.cloche.Sandbox;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(20)
class ResponsesTest extends WithSites {
  @Test
  void everyMemberOfAGzipBodyIsReadHoweverLateItComes() {
    site.on(
        "/members",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Encoding", "gzip");
          exchange.sendResponseHeaders(200, 0);
          for (String member : List.of("one ", "two ", "three")) {
            exchange.getResponseBody().write(gzip(member.getBytes(UTF_8)));
            exchange.getResponseBody().flush();
            LockSupport.parkNanos(30_000_000);
          }
        });

    assertThat(run(allowing(site.grant()), "get(site + '/members')")).isEqualTo("one two three");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void deflateIsReadWithOrWithoutItsWrapper(boolean isRaw) {
    site.on(
        "/deflated",
        exchange -> {
          var packed = new ByteArrayOutputStream();
          try (var out = new DeflaterOutputStream(packed, new Deflater(6, isRaw))) {
            out.write("plain".getBytes(UTF_8));
          }
          exchange.getResponseHeaders().add("Content-Encoding", "deflate");
          Site.answer(exchange, 200, packed.toByteArray());
        });

    assertThat(run(allowing(site.grant()), "get(site + '/deflated')")).isEqualTo("plain");
  }

  @Test
  void aLocationsBytesAreRequestedAsTheyCame() {
    site.redirect("/moved", 302, new String("/café?à=日".getBytes(UTF_8), ISO_8859_1));

    assertThat(run(allowing(site.grant()), "get(site + '/moved')"))
        .isEqualTo("GET /caf%C3%A9?%C3%A0=%E6%97%A5");
  }

  @Test
  void aBodyCountsAgainstTheMemoryBudgetAsItIsRead() {
    site.on("/large", exchange -> Site.answer(exchange, 200, new byte[30 << 20]));
    try (Sandbox small = Sandbox.builder().memoryBudgetBytes(48 << 20).build()) {
      Job job =
          job("get(site + '/large')")
              .bind("fetch", bindingOf(allowing(site.grant()).maxResponseBytes(40 << 20)));

      assertThat(small.run(job).value(String.class))
          .contains("no memory to spare for the response");
      assertThat(small.memoryInUse("default")).isZero();
    }
  }
}
