package dev.cloche.bindings.http;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Binding;
import dev.cloche.Status;
import dev.cloche.Submission;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class CapsTest extends WithSites {
  private final CountDownLatch dripping = new CountDownLatch(1);
  private final CountDownLatch disconnected = new CountDownLatch(1);

  @BeforeEach
  void serveABodyWithNoEnd() {
    site.on(
        "/drip",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          try {
            while (true) {
              exchange.getResponseBody().write('.');
              exchange.getResponseBody().flush();
              dripping.countDown();
              Thread.sleep(10);
            }
          } catch (IOException | InterruptedException e) {
            disconnected.countDown();
          }
        });
  }

  @Test
  void aResponseIsMeasuredOnceDecompressed() {
    site.on(
        "/zeros",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Encoding", "gzip");
          Site.answer(exchange, 200, gzip(new byte[100_000]));
        });
    assertThat(run(allowing(site.grant()).maxResponseBytes(1000), "get(site + '/zeros')"))
        .contains("larger than 1000 bytes");
  }

  @Test
  void theRestOfALargeResponseIsNotRead() throws InterruptedException {
    assertThat(run(allowing(site.grant()).maxResponseBytes(5), "get(site + '/drip')"))
        .contains("larger than 5 bytes");
    assertThat(disconnected.await(5, SECONDS)).isTrue();
  }

  @Test
  void aLargeRequestIsNotSent() {
    var fetch = allowing(site.grant().methods("PUT")).maxRequestBytes(100);
    assertThat(run(fetch, "get(site, {method: 'PUT', body: new Uint8Array(100)})"))
        .contains("larger than 100 bytes");
    assertThat(site.requests).isEmpty();
  }

  @Test
  void requestsAreCountedForEachCall() {
    site.redirect("/moved", 301, "/");
    Binding fetch = bindingOf(allowing(site.grant()).maxRequests(2));
    for (int call = 0; call < 2; call++) {
      assertThat(run(fetch, "await get(site + '/moved') + await get(site)"))
          .startsWith("GET /Refusal: The program made more than 2 HTTP requests");
    }
  }

  @Test
  void theTimeoutCoversTheBody() {
    assertThat(run(allowing(site.grant()).timeout(Duration.ofMillis(300)), "get(site + '/drip')"))
        .contains("timed out after 300 ms");
  }

  @Test
  void stoppingTheCallAbortsItsRequest() throws InterruptedException {
    Submission call =
        sandbox.submit(job("get(site + '/drip')").bind("fetch", bindingOf(allowing(site.grant()))));
    assertThat(dripping.await(10, SECONDS)).isTrue();
    call.stop();
    assertThat(call.join().status()).isEqualTo(Status.CANCELLED);
    assertThat(disconnected.await(5, SECONDS)).isTrue();
  }

  @Test
  void anAbortedFetchDoesNotHoldUpTheCall() {
    String code = "get(site + '/drip', {signal: AbortSignal.timeout(200)})";
    assertThat(run(allowing(site.grant()), code)).startsWith("TimeoutError");
  }
}
