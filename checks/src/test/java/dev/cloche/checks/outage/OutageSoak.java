package dev.cloche.checks.outage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.spi.support.Digests;
import dev.cloche.spi.support.OwnThreads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A quiet tenant's calls through a server, while three others and its dependencies misbehave. */
public final class OutageSoak {
  private static final long QUIET_INTERVAL_NANOS = 20_000_000;

  /** What the server holds between rounds of faults, after a collection. */
  private record Size(long heapMib, long threads) {}

  private final Set<String> answered = ConcurrentHashMap.newKeySet();
  private final Set<String> killedJobs = ConcurrentHashMap.newKeySet();
  private final Queue<Long> quietNanos = new ConcurrentLinkedQueue<>();
  private final Queue<String> failures = new ConcurrentLinkedQueue<>();
  private final List<Size> sizes = new ArrayList<>();
  private final OwnThreads threads = new OwnThreads("soak");
  private final String postgres = System.getenv("CLOCHE_TEST_POSTGRES");
  private final String engine = System.getenv("CLOCHE_TEST_DOCKER");
  private final String schema = "soak_" + System.currentTimeMillis();
  private volatile boolean isOver;

  private OutageSoak() {}

  /** Takes the server's jar, and the minutes to run for. */
  public static void main(String[] args) throws Exception {
    var soak = new OutageSoak();
    try (Connection connection = DriverManager.getConnection(soak.postgres);
        Statement sql = connection.createStatement()) {
      sql.execute("create schema " + soak.schema + "; set search_path to " + soak.schema);
      try {
        soak.run(Path.of(args[0]), Duration.ofMinutes(Long.parseLong(args[1])));
        soak.judge(sql);
      } finally {
        sql.execute("drop schema " + soak.schema + " cascade");
      }
    }
  }

  private void run(Path jar, Duration time) throws Exception {
    Path folder = Files.createTempDirectory("cloche-soak");
    URI direct = URI.create(postgres.substring("jdbc:".length()));
    try (var database =
            new Valve(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                new InetSocketAddress(direct.getHost(), direct.getPort()));
        var docker =
            new Valve(
                UnixDomainSocketAddress.of(folder.resolve("docker.sock")),
                UnixDomainSocketAddress.of(URI.create(engine).getPath()))) {
      String url =
          postgres.replace(":" + direct.getPort() + "/", ":" + database.port() + "/")
              + "&currentSchema="
              + schema;
      Path main = Files.writeString(folder.resolve("main.yaml"), config(url, folder, "30s"));
      Path other = Files.writeString(folder.resolve("other.yaml"), config(url, folder, "1ms"));
      System.out.println("The servers log to " + folder);
      var server = new ServerProcess(List.of(), List.of("-Xmx1g"), jar, main, answered);
      try {
        Outages.eventually(() -> server.get("/readyz").status() == 200);
        // The second server stands for one on another machine, so it leaves this one's processors
        // alone.
        Callable<ServerProcess> startAnother =
            () ->
                new ServerProcess(
                    List.of("nice", "-n", "19"),
                    List.of("-Xmx256m", "-XX:TieredStopAtLevel=1"),
                    jar,
                    other,
                    answered);
        inflictFor(
            time, new Outages(server, startAnother, database, docker, engine, threads, killedJobs));
      } finally {
        isOver = true;
        threads.close(Duration.ofSeconds(5));
        server.process.destroy();
        server.process.waitFor();
      }
    }
  }

  private void inflictFor(Duration time, Outages outages) throws Exception {
    threads.execute(() -> callQuietly(outages.server()));
    long start = System.nanoTime();
    while (System.nanoTime() - start < time.toNanos()) {
      var worst = new StringJoiner(", ");
      for (var outage : outages.all().entrySet()) {
        int before = quietNanos.size();
        try {
          outage.getValue().inflict();
        } catch (AssertionError e) {
          failures.add(outage.getKey() + ": " + e.getMessage());
        }
        worst.add(
            outage.getKey()
                + " "
                + quietNanos.stream().skip(before).filter(nanos -> nanos > 50_000_000).count());
      }
      sizes.add(sizeOf(outages.server()));
      System.out.printf(
          Locale.ROOT,
          "%d s: %s, %d failures. Quiet calls over 50 ms: %s%n",
          (System.nanoTime() - start) / 1_000_000_000,
          sizes.get(sizes.size() - 1),
          failures.size(),
          worst);
    }
  }

  /**
   * Calls start on a schedule and are timed from it, so a stall counts once for each call that it
   * delays.
   */
  private void callQuietly(ServerProcess server) {
    long due = System.nanoTime();
    for (int call = 0; !isOver; call++, due += QUIET_INTERVAL_NANOS) {
      LockSupport.parkNanos(due - System.nanoTime());
      long start = Math.min(due, System.nanoTime());
      String language = call % 2 == 0 ? "js" : "py";
      threads.tryExecute(
          () -> {
            ServerProcess.Answer answer = server.run("quiet", language, "1 + 1");
            quietNanos.add(System.nanoTime() - start);
            if (!answer.isOk()) {
              failures.add("quiet: " + answer);
            }
          });
    }
  }

  private static Size sizeOf(ServerProcess server) throws IOException {
    server.jcmd("GC.run");
    Matcher used = Pattern.compile("used (\\d+)K").matcher(server.jcmd("GC.heap_info"));
    assertThat(used.find()).isTrue();
    try (Stream<Path> tasks =
        Files.list(Path.of("/proc", String.valueOf(server.process.pid()), "task"))) {
      return new Size(Long.parseLong(used.group(1)) >> 10, tasks.count());
    }
  }

  private void judge(Statement sql) throws SQLException {
    long[] sorted = quietNanos.stream().mapToLong(Long::longValue).sorted().toArray();
    double p99 = sorted[sorted.length * 99 / 100] / 1e6;
    Map<String, Integer> records = new HashMap<>();
    try (ResultSet rows =
        sql.executeQuery(
            "select id from cloche_audit where record not like '%\"status\":\"started\"%'")) {
      while (rows.next()) {
        records.merge(rows.getString(1), 1, Integer::sum);
      }
    }
    List<String> unrecorded =
        answered.stream().filter(id -> records.getOrDefault(id, 0) != 1).toList();
    for (String mark : killedJobs) {
      try (ResultSet rows =
          sql.executeQuery(
              "select 1 from cloche_audit where record like '%"
                  + mark
                  + "%\"status\":\"started\"%'")) {
        if (!rows.next()) {
          failures.add("a killed container job has no record");
        }
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%,d quiet calls: median %.1f ms, 99th percentile %.1f ms, slowest %.0f ms.%n%,d answered calls, %d without exactly one record. %d jobs were killed.%n",
        sorted.length,
        sorted[sorted.length / 2] / 1e6,
        p99,
        sorted[sorted.length - 1] / 1e6,
        answered.size(),
        unrecorded.size(),
        killedJobs.size());
    assertThat(failures.stream().limit(20)).isEmpty();
    assertThat(unrecorded).isEmpty();
    assertThat(p99).isLessThan(50);
    List<Size> firstHalf = sizes.subList(0, (sizes.size() + 1) / 2);
    Size last = sizes.get(sizes.size() - 1);
    assertThat(last.heapMib())
        .as("heap")
        .isLessThanOrEqualTo(firstHalf.stream().mapToLong(Size::heapMib).max().orElseThrow() + 32);
    assertThat(last.threads())
        .as("threads")
        .isLessThanOrEqualTo(firstHalf.stream().mapToLong(Size::threads).max().orElseThrow() + 16);
    System.out.println(
        "The quiet tenant was served, every call was recorded once, and nothing grew.");
  }

  private static String config(String url, Path folder, String warmUp) {
    Function<String, String> key =
        name -> "['sha256:" + Digests.sha256(name.getBytes(UTF_8)) + "']";
    return """
        databases: {shared: {url: '%s'}}
        containers: {engine: 'unix://%s/docker.sock', images: {small: cloche-test/small}}
        server: {database: shared, data: data, warmUp: %s, requestTimeout: 5s, drainDelay: 3s, drainTimeout: 3s, operatorKeys: %s}
        tenants:
          quiet: {keys: %s}
          greedy: {keys: %s, ceilings: {fileBytes: 128MiB}}
          rude: {keys: %s, keyValue: {kv: {}}, ceilings: {outputBytes: 16MiB}}
          builder: {keys: %s, quotas: {maxContainers: 1}}
        """
        .formatted(
            url,
            folder,
            warmUp,
            key.apply("operator"),
            key.apply("quiet"),
            key.apply("greedy"),
            key.apply("rude"),
            key.apply("builder"));
  }
}
