package dev.cloche.checks.outage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The faults of a bad week, each with what the server must do about it. None is the quiet tenant's.
 */
record Outages(
    ServerProcess server,
    Callable<ServerProcess> startAnother,
    Valve database,
    Valve docker,
    String engine,
    Executor threads,
    Set<String> killedJobs) {
  private static final String JOB = "{'language': '%s', 'code': '%s', 'limits': {%s}}";

  interface Outage {
    void inflict() throws Exception;
  }

  Map<String, Outage> all() {
    Map<String, Outage> all = new LinkedHashMap<>();
    all.put("sleepers", this::sleepers);
    all.put("half bodies and slow readers", this::slowClients);
    all.put("large files", this::largeFiles);
    all.put("silent database", this::silentDatabase);
    all.put("large refusals", this::largeRefusals);
    all.put("dead workspace", this::deadWorkspace);
    all.put("endless loops whose clients leave", this::leavingClients);
    all.put("kill -9", this::kill);
    all.put("silent engine, and SIGTERM", this::silentEngine);
    all.put(
        "reload",
        () -> assertThat(server.post("operator", "/operator/reload", "").status()).isEqualTo(200));
    return all;
  }

  static String output(String... command) throws IOException {
    return new String(
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .start()
            .getInputStream()
            .readAllBytes(),
        UTF_8);
  }

  static void eventually(Callable<Boolean> condition) throws Exception {
    for (int tries = 0; !condition.call(); tries++) {
      assertThat(tries).as("tries").isLessThan(600);
      Thread.sleep(100);
    }
  }

  private List<ServerProcess.Answer> atOnce(int count, Supplier<ServerProcess.Answer> request) {
    return Stream.generate(() -> CompletableFuture.supplyAsync(request, threads))
        .limit(count)
        .toList()
        .stream()
        .map(CompletableFuture::join)
        .toList();
  }

  private void sleepers() {
    assertThat(atOnce(32, () -> server.run("greedy", "py", "import time; time.sleep(10)")))
        .allMatch(ServerProcess.Answer::isOk);
  }

  private void slowClients() throws Exception {
    List<Socket> sockets = new ArrayList<>();
    for (int i = 0; i < 600; i++) {
      sockets.add(server.begin("rude", "{'language': ", 100));
    }
    for (int i = 0; i < 4; i++) {
      sockets.add(
          server.begin(
              "rude",
              JOB.formatted(
                  "js",
                  "for (let i = 0; i < 9; i++) console.log(`x`.repeat(1e6))",
                  "'outputBytes': 10000000"),
              0));
    }
    assertThat(server.get("/healthz").status()).isEqualTo(200);
    Thread.sleep(8000);
    for (Socket socket : sockets) {
      try (socket) {
        socket.setSoTimeout(20_000);
        assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
            .matches("HTTP/1.1 (408|200)");
      }
    }
  }

  private void largeFiles() {
    String code =
        "for name in (1, 2):\\n with open(str(name), chr(119) + chr(98)) as f:\\n  for _ in range(60): f.write(bytes(1 << 20))";
    assertThat(
            atOnce(
                3,
                () ->
                    server.post(
                        "greedy", "/v1/run", JOB.formatted("py", code, "'fileBytes': 134217728"))))
        .allSatisfy(
            answer ->
                assertThat(answer.field("status")).as(answer.head()).isIn("ok", "overloaded"));
  }

  private void silentDatabase() throws Exception {
    database.shut();
    try {
      eventually(() -> server.get("/readyz").head().contains("degraded"));
      assertThat(server.run("rude", "js", "kv.get(`k`)").head()).contains("database is away");
      Thread.sleep(15_000);
    } finally {
      database.open();
    }
    eventually(() -> server.get("/readyz").field("status").equals("ready"));
  }

  private void largeRefusals() {
    for (int i = 0; i < 5; i++) {
      assertThat(server.run("rude", "cobol", "x".repeat(20 << 20)).status()).isEqualTo(400);
    }
  }

  private void deadWorkspace() throws Exception {
    String id = server.post("builder", "/v1/workspaces", "{}").field("id");
    assertThat(
            server.post("builder", "/v1/workspaces/" + id + "/exec", "{'command': 'true'}").isOk())
        .isTrue();
    for (String container : output("docker", "--host", engine, "ps", "--quiet").lines().toList()) {
      output("docker", "--host", engine, "kill", container);
    }
    // Its quota is one container.
    eventually(() -> server.run("builder", "shell", "true").isOk());
  }

  private void leavingClients() throws Exception {
    List<Socket> sockets = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      sockets.add(server.begin("rude", JOB.formatted("js", "for (;;);", ""), 0));
    }
    Thread.sleep(5000);
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  private void kill() throws Exception {
    ServerProcess doomed = startAnother.call();
    String mark = UUID.randomUUID().toString();
    database.shut();
    try {
      assertThat(doomed.run("rude", "js", "1").isOk()).isTrue();
      threads.execute(() -> doomed.run("builder", "shell", "sleep 50 # " + mark));
      eventually(
          () -> output("docker", "--host", engine, "ps", "--quiet").lines().findAny().isPresent());
      Thread.sleep(500);
      killedJobs.add(mark);
    } finally {
      doomed.process.destroyForcibly().waitFor();
      database.open();
    }
  }

  private void silentEngine() throws Exception {
    ServerProcess leaving = startAnother.call();
    docker.shut();
    try {
      threads.execute(() -> leaving.run("builder", "shell", "true"));
      assertThat(server.run("builder", "shell", "true").head()).contains("does not answer");
      threads.execute(() -> leaving.run("builder", "shell", "true"));
      leaving.process.destroy();
      // A balancer sends requests until it has seen that the server is not ready, and for a moment
      // more.
      do {
        assertThat(leaving.run("rude", "js", "1").isOk()).isTrue();
      } while (!leaving.get("/readyz").head().contains("shutting down"));
      assertThat(leaving.run("rude", "js", "1").isOk()).isTrue();
      assertThat(leaving.process.waitFor(45, TimeUnit.SECONDS)).as("it ends on SIGTERM").isTrue();
    } finally {
      leaving.process.destroyForcibly();
      docker.open();
    }
    eventually(() -> server.run("builder", "shell", "true").isOk());
  }
}
