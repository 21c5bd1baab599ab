package dev.cloche.checks.outage;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;

/**
 * Has a server with a heap of 1 GiB hold many durable sessions. One in a hundred is opened and run,
 * and the others are its forks, each with a row of its own. A sample of all of them must then
 * answer.
 */
public final class ManySessions {
  private static final int CLIENTS = 8;
  private static final int FAMILY = 100;

  private ManySessions() {}

  /** Takes the server's jar, and how many sessions to make. */
  public static void main(String[] args) throws Exception {
    int families = Integer.parseInt(args[1]) / FAMILY;
    try (var schema = new Schema()) {
      var server =
          new ServerProcess(
              List.of(),
              List.of("-Xmx1g"),
              Path.of(args[0]),
              Schema.configIn(Files.createTempDirectory("cloche-many"), schema.url),
              ConcurrentHashMap.newKeySet());
      try {
        long start = System.nanoTime();
        List<String> sample =
            new ForkJoinPool(CLIENTS)
                .submit(
                    () ->
                        IntStream.range(0, families)
                            .parallel()
                            .mapToObj(family -> family(server, family))
                            .toList())
                .get();
        long seconds = (System.nanoTime() - start) / 1_000_000_000;
        for (int family = 0; family < families; family++) {
          assertThat(
                  server
                      .post("t", sample.get(family) + "/run", "{'code': 'cart.owner + total()'}")
                      .head())
              .contains("\"value\":" + (family + 1749) + ",");
        }
        server.jcmd("GC.run");
        String sessions = " from cloche_sessions where kind = 'SESSION'";
        System.out.printf(
            Locale.ROOT,
            "%d sessions in %d s. State: %d bytes on average and %d at most; %d with indexes and the database's own overhead.%n%s%n",
            schema.number("select count(*)" + sessions),
            seconds,
            schema.number("select avg(length(manifest))" + sessions),
            schema.number("select max(length(manifest))" + sessions),
            schema.number("select pg_total_relation_size('cloche_sessions') / count(*)" + sessions),
            server.jcmd("GC.heap_info"));
      } finally {
        server.process.destroyForcibly();
      }
    }
  }

  /** Returns the path of its last member. */
  private static String family(ServerProcess server, int number) {
    String first =
        "/v1/sessions/"
            + server.post("t", "/v1/sessions", "{'language': 'js', 'durable': true}").field("id");
    assertThat(
            server
                .post(
                    "t",
                    first + "/run",
                    "{'code': '%s', 'input': %s}".formatted(DurableCosts.STATE, number))
                .isOk())
        .isTrue();
    String last = "";
    for (int i = 1; i < FAMILY; i++) {
      ServerProcess.Answer fork = server.post("t", first + "/fork", "{}");
      assertThat(fork.status()).as(fork.head()).isEqualTo(201);
      last = "/v1/sessions/" + fork.field("id");
    }
    return last;
  }
}
