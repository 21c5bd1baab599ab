package dev.cloche.checks.outage;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Three servers add to the same counters, while they are killed and paused and their database falls
 * silent. A counter also keeps the last token of each client, which shows whether a call was kept.
 */
public final class Replicas {
  private static final int CLIENTS = 12;
  private static final int COUNTERS = 200;
  private static final Pattern VALUE = Pattern.compile("\"value\":\\[(\\d+),(\\d+)]");

  /** Returns the new count, and the token of the client's last call that was kept. */
  private static final String ADD = "{'code': 'add(%s, %s)'}";

  private static final String START =
      "{'code': 'let n = 0; const last = []; function add(client, token) { const before = last[client] ?? 0; last[client] = token; return [++n, before] }'}";

  private final AtomicReferenceArray<ServerProcess> servers = new AtomicReferenceArray<>(3);
  private final Map<String, Set<Integer>> counts = new ConcurrentHashMap<>();
  private final Map<String, Integer> tally = new ConcurrentSkipListMap<>();
  private final Queue<String> faults = new ConcurrentLinkedQueue<>();
  private final AtomicInteger answered = new AtomicInteger();
  private final int wanted;

  private Replicas(int wanted) {
    this.wanted = wanted;
  }

  /** Takes the server's jar, and how many calls are to be answered. */
  public static void main(String[] args) throws Exception {
    try (var schema = new Schema()) {
      URI direct = URI.create(schema.url.substring("jdbc:".length()));
      try (var database =
          new Valve(
              new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
              new InetSocketAddress(direct.getHost(), direct.getPort()))) {
        String url = schema.url.replace(":" + direct.getPort() + "/", ":" + database.port() + "/");
        Path config = Schema.configIn(Files.createTempDirectory("cloche-replicas"), url);
        new Replicas(Integer.parseInt(args[1]))
            .run(
                database,
                () ->
                    new ServerProcess(
                        List.of(),
                        List.of("-Xmx512m", "-XX:TieredStopAtLevel=1"),
                        Path.of(args[0]),
                        config,
                        ConcurrentHashMap.newKeySet()));
      }
    }
  }

  private void run(Valve database, Callable<ServerProcess> start) throws Exception {
    try {
      for (int i = 0; i < servers.length(); i++) {
        servers.set(i, start.call());
      }
      for (int i = 0; i < COUNTERS; i++) {
        String path =
            "/v1/sessions/"
                + servers
                    .get(0)
                    .post("t", "/v1/sessions", "{'language': 'js', 'durable': true}")
                    .field("id")
                + "/run";
        assertThat(servers.get(0).post("t", path, START).isOk()).isTrue();
        counts.put(path, ConcurrentHashMap.newKeySet());
      }
      List<Thread> clients =
          IntStream.range(0, CLIENTS).mapToObj(client -> new Thread(() -> call(client))).toList();
      clients.forEach(Thread::start);
      for (int round = 0; answered.get() < wanted; round++) {
        inflict(round, database, start);
      }
      for (Thread client : clients) {
        client.join();
      }
      judge();
    } finally {
      IntStream.range(0, servers.length())
          .mapToObj(servers::get)
          .filter(Objects::nonNull)
          .forEach(server -> server.process.destroyForcibly());
    }
  }

  /** Pauses and outages last longer than a lease. */
  private void inflict(int round, Valve database, Callable<ServerProcess> start) throws Exception {
    int until = Math.min(wanted, answered.get() + wanted / 10);
    while (answered.get() < until) {
      Thread.sleep(100);
    }
    if (until == wanted) {
      return;
    }
    int which = round / 3 % servers.length();
    Process process = servers.get(which).process;
    tally.merge(List.of("kills", "pauses", "outages").get(round % 3), 1, Integer::sum);
    switch (round % 3) {
      case 0 -> {
        process.destroyForcibly().waitFor();
        servers.set(which, start.call());
      }
      case 1 -> {
        Outages.output("kill", "-STOP", String.valueOf(process.pid()));
        Thread.sleep(11_000);
        Outages.output("kill", "-CONT", String.valueOf(process.pid()));
      }
      default -> {
        database.shut();
        Thread.sleep(16_000);
        database.open();
      }
    }
  }

  /** A client keeps to one server, so that the others go on while that is paused. */
  private void call(int client) {
    var random = new Random(client);
    List<String> paths = List.copyOf(counts.keySet());
    Map<String, Set<Integer>> mayBeLast = new HashMap<>();
    for (int token = 1; answered.get() < wanted; token++) {
      String path = paths.get(random.nextInt(paths.size()));
      ServerProcess.Answer answer =
          servers.get(client % servers.length()).post("t", path, ADD.formatted(client, token));
      tally.merge(
          answer.status() == 200 ? answer.field("status") : "HTTP " + answer.status(),
          1,
          Integer::sum);
      Set<Integer> candidates = mayBeLast.computeIfAbsent(path, unused -> new HashSet<>(Set.of(0)));
      Matcher value = VALUE.matcher(answer.head());
      if (answer.isOk() && value.find()) {
        answered.incrementAndGet();
        if (!counts.get(path).add(Integer.parseInt(value.group(1)))
            || !candidates.contains(Integer.parseInt(value.group(2)))) {
          faults.add("a call was lost, or a refused one was kept: " + answer.head());
        }
        candidates.clear();
        candidates.add(token);
      } else if (answer.status() == 0 || answer.field("name").equals("Unconfirmed")) {
        candidates.add(token);
        LockSupport.parkNanos(100_000_000);
      }
    }
  }

  /** A count past the answered calls can only be of calls whose outcome no client learnt. */
  private void judge() throws Exception {
    long kept = 0;
    for (var counter : counts.entrySet()) {
      var last = new AtomicReference<Matcher>();
      Outages.eventually(
          () -> {
            last.set(
                VALUE.matcher(
                    servers.get(0).post("t", counter.getKey(), "{'code': '[n, 0]'}").head()));
            return last.get().find();
          });
      int count = Integer.parseInt(last.get().group(1));
      assertThat(counter.getValue()).allMatch(seen -> seen <= count);
      kept += count;
    }
    System.out.println(answered + " answered, " + kept + " kept: " + tally);
    assertThat(faults).isEmpty();
    assertThat(kept - answered.get())
        .isBetween(
            0L, (long) tally.getOrDefault("HTTP 0", 0) + tally.getOrDefault("internal_error", 0));
  }
}
