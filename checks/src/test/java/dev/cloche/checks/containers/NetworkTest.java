package dev.cloche.checks.containers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.cloche.BackgroundProcess;
import dev.cloche.Binding;
import dev.cloche.HostCall;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.Need;
import dev.cloche.RefusalException;
import dev.cloche.Result;
import dev.cloche.Workspace;
import dev.cloche.bindings.http.Fetch;
import dev.cloche.bindings.http.HttpGrant;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.apache.hc.core5.ssl.SSLContexts;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NetworkTest extends WithEngine {
  private static final String TOKEN = "Bearer 5ecret-t0ken-kept-on-the-host";
  private static final String PASSWORD = "for-tests";
  private static final String SERVER =
      """
      require('http').createServer(async (request, response) => {
        let body = ''
        for await (const piece of request) body += piece
        response.end(`<h1>${require('greeting')}</h1>${request.url} ${body.length}`)
      }).on('upgrade', (request, socket) => {
        socket.write('HTTP/1.1 101 Switching Protocols\\r\\nConnection: Upgrade\\r\\nUpgrade: websocket\\r\\n\\r\\nfirst\\n')
        socket.pipe(socket)
      }).listen(3000, () => console.log('listening'))
      """;

  @TempDir Path folder;
  private final List<HttpServer> servers = new ArrayList<>();
  private final Properties properties = (Properties) System.getProperties().clone();

  @AfterEach
  void stopServers() {
    servers.forEach(server -> server.stop(0));
    System.setProperties(properties);
  }

  @Test
  void aRepositoryIsClonedInstalledServedAndPreviewed() throws Exception {
    String git = serveRepository();
    String registry = serveRegistry();
    try (Fetch fetch =
        Fetch.builder()
            .allow(
                HttpGrant.of(git)
                    .methods("GET", "POST")
                    .pathPrefixes("/site.git")
                    .secretHeader("Authorization", TOKEN)
                    .allowPrivateAddresses())
            .allow(HttpGrant.of(registry).allowPrivateAddresses())
            .build()) {
      Workspace workspace = sandbox.workspace().fetch(fetch.binding()).open();
      stdoutOf(
          workspace.run(
              "git clone %s/site.git . && npm install --registry %s greeting"
                  .formatted(git, registry)));
      assertThat(workspace.run("git clone %s/other.git /tmp/other".formatted(git)).stderr())
          .contains("is not granted");
      assertThat(
              workspace
                  .run(
                      "grep -rs 5ecre[t] /work /tmp /run /etc /proc/[0-9]*/environ /proc/[0-9]*/cmdline")
                  .stdout())
          .isEmpty();
      assertThat(inspect(leftovers().strip())).doesNotContain("5ecret");

      BackgroundProcess server = workspace.start(Job.shell("npm start"));
      eventually(() -> server.stdout().contains("listening"));
      URI preview = workspace.expose(3000);
      String post =
          "POST /a?b HTTP/1.1\r\nHost: %s\r\nContent-Length: 900000\r\n\r\n" + "x".repeat(900_000);
      assertThat(ask(preview, post + "GET /second HTTP/1.1\r\nHost: other\r\n\r\n"))
          .endsWith("<h1>hello</h1>/a?b 900000");
      assertThat(
              ask(
                  preview,
                  "PUT / HTTP/1.1\r\nHost: %s\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n0\r\n\r\n"))
          .endsWith("/ 2");
      assertThat(ask(preview, "GET / HTTP/1.1\r\nHost: p0.localhost\r\n\r\n"))
          .startsWith("HTTP/1.1 404");
      assertThat(ask(workspace.expose(3001), "GET / HTTP/1.1\r\nHost: %s\r\n\r\n"))
          .startsWith("HTTP/1.1 502");
      assertUpgrades(preview);
      assertThat(
              workspace
                  .run(Job.javascript("(await fetch('http://localhost:3000/own')).text()"))
                  .value())
          .isEqualTo("<h1>hello</h1>/own 0");

      workspace.close();
      assertThat(ask(preview, "GET / HTTP/1.1\r\nHost: %s\r\n\r\n")).startsWith("HTTP/1.1 404");
    }
    assertThat(records).anyMatch(record -> record.code().equals("GET " + registry + "/greeting"));
  }

  @Test
  void aRefusalThatComesAtOnceIsDelivered() {
    Binding refusing =
        Fetch.handledBy(
            (request, call) -> {
              throw new RefusalException("No.");
            });
    String code =
        """
        const said = new Set();
        for (let n = 0; n < 500; n++) await fetch('http://a.test/').catch(e => said.add(e.message));
        said
        """;
    Result result = sandbox.run(Job.javascript(code).needs(Need.PROCESSES).bind("fetch", refusing));
    assertThat(result.valueJson()).isEqualTo("[\"No.\"]");
  }

  @Test
  void visitorsWhoLeaveDoNotUseUpAPreview() throws Exception {
    String neverCloses =
        """
        import socket
        server, clients = socket.create_server(('', 8000)), []
        print('ready')
        while True:
            clients.append(server.accept()[0])
            clients[-1].send(b'HTTP/1.1 200 OK\\r\\n\\r\\n')
        """;
    Workspace workspace = sandbox.workspace().open();
    BackgroundProcess server = workspace.start(Job.python(neverCloses));
    eventually(() -> server.stdout().contains("ready"));
    URI preview = workspace.expose(8000);
    for (int visit = 0; visit < 140; visit++) {
      eventually(() -> answers(preview));
    }
  }

  private static boolean answers(URI preview) {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), preview.getPort())) {
      String request = "GET / HTTP/1.1\r\nHost: " + preview.getAuthority() + "\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return socket.getInputStream().read(new byte[1000]) > 0;
    } catch (IOException e) {
      return false;
    }
  }

  @Test
  void aJobsRequestsAreItsHostCalls() throws Exception {
    String echo =
        serve(
            secure(),
            exchange ->
                answer(
                    exchange,
                    exchange.getRequestHeaders().getFirst("Authorization").getBytes(UTF_8)));
    var strays = new AtomicInteger();
    String other = serve(HttpServer.create(), exchange -> strays.incrementAndGet());
    try (Fetch fetch =
        Fetch.builder()
            .allow(HttpGrant.of(echo).secretHeader("Authorization", TOKEN).allowPrivateAddresses())
            .build()) {
      UnaryOperator<Job> granted =
          job ->
              job.needs(Need.PACKAGES).bind("fetch", fetch.binding()).input(List.of(echo, other));
      Result python =
          sandbox.run(
              granted.apply(
                  Job.python(
                      "from urllib.request import urlopen\nurlopen(inputs[0]).read().decode()")));
      assertThat(python.value()).isEqualTo("[redacted]");
      assertThat(python.calls()).extracting(HostCall::name).containsExactly("fetch");
      Result refused = sandbox.run(granted.apply(Job.javascript("await fetch(input[1])")));
      assertThat(refused.error().orElseThrow().message()).contains("is not granted");
      Job eager = granted.apply(Job.javascript("for (;;) await fetch(input[0]).catch(() => {})"));
      assertThat(
              sandbox
                  .run(eager.limits(Limits.defaults().hostCalls(3)))
                  .error()
                  .orElseThrow()
                  .limit())
          .isEqualTo(Limit.HOST_CALLS);
    }
    Job direct =
        Job.python("from urllib.request import urlopen\nurlopen(inputs)")
            .input(other)
            .needs(Need.PACKAGES);
    assertThat(sandbox.run(direct).error().orElseThrow().name()).isEqualTo("URLError");
    assertThat(strays).hasValue(0);
  }

  private static String ask(URI preview, String request) throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), preview.getPort())) {
      socket.getOutputStream().write(request.replace("%s", preview.getAuthority()).getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private static void assertUpgrades(URI preview) throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), preview.getPort())) {
      String upgrade =
          "GET / HTTP/1.1\r\nHost: %s\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\nsecond\n";
      socket.getOutputStream().write(upgrade.formatted(preview.getAuthority()).getBytes(UTF_8));
      var lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).lines();
      assertThat(lines.limit(6).toList())
          .startsWith("HTTP/1.1 101 Switching Protocols")
          .endsWith("first", "second");
    }
  }

  /** Git's smart protocol, over HTTPS, for whoever has the token. */
  private String serveRepository() throws Exception {
    Path site = Files.createDirectory(folder.resolve("site"));
    Files.writeString(site.resolve("server.js"), SERVER);
    Files.writeString(
        site.resolve("package.json"), "{\"scripts\": {\"start\": \"node server.js\"}}");
    output(
        "sh",
        "-c",
        "cd \"$0\" && git init -q && git add . && git -c user.name=test -c user.email=test@localhost commit -qm site",
        site.toString());
    return serve(
        secure(),
        exchange -> {
          if (!TOKEN.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            exchange.sendResponseHeaders(401, -1);
            return;
          }
          boolean lists = exchange.getRequestMethod().equals("GET");
          Process git =
              new ProcessBuilder(
                      "git",
                      "upload-pack",
                      "--stateless-rpc",
                      lists ? "--advertise-refs" : "--no-strict",
                      site.toString())
                  .start();
          try (OutputStream wants = git.getOutputStream()) {
            exchange.getRequestBody().transferTo(wants);
          }
          var body = new ByteArrayOutputStream();
          body.writeBytes((lists ? "001e# service=git-upload-pack\n0000" : "").getBytes(UTF_8));
          git.getInputStream().transferTo(body);
          exchange
              .getResponseHeaders()
              .set(
                  "Content-Type",
                  "application/x-git-upload-pack-" + (lists ? "advertisement" : "result"));
          answer(exchange, body.toByteArray());
        });
  }

  private String serveRegistry() throws Exception {
    Path contents = Files.createDirectory(folder.resolve("package"));
    Files.writeString(
        contents.resolve("package.json"), "{\"name\": \"greeting\", \"version\": \"1.0.0\"}");
    Files.writeString(contents.resolve("index.js"), "module.exports = 'hello'");
    Path tarball = folder.resolve("greeting.tgz");
    output("tar", "-czf", tarball.toString(), "-C", folder.toString(), "package");
    String about =
        """
        {"name": "greeting", "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0":
          {"name": "greeting", "version": "1.0.0", "dist": {"tarball": "http://%s/greeting.tgz"}}}}""";
    return serve(
        HttpServer.create(),
        exchange ->
            answer(
                exchange,
                exchange.getRequestURI().getPath().endsWith(".tgz")
                    ? Files.readAllBytes(tarball)
                    : about
                        .formatted(exchange.getRequestHeaders().getFirst("Host"))
                        .getBytes(UTF_8)));
  }

  private HttpsServer secure() throws Exception {
    Path store = folder.resolve("site.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    output(
        keytool,
        "-genkeypair",
        "-keyalg",
        "EC",
        "-dname",
        "CN=test",
        "-ext",
        "SAN=ip:127.0.0.1",
        "-keystore",
        store.toString(),
        "-storepass",
        PASSWORD);
    System.setProperty("javax.net.ssl.trustStore", store.toString());
    System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);
    var server = HttpsServer.create();
    server.setHttpsConfigurator(
        new HttpsConfigurator(
            SSLContexts.custom()
                .loadKeyMaterial(store, PASSWORD.toCharArray(), PASSWORD.toCharArray())
                .build()));
    return server;
  }

  @SuppressWarnings("AddressSelection") // It is a literal.
  private String serve(HttpServer server, HttpHandler handler) throws IOException {
    server.bind(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            handler.handle(exchange);
          }
        });
    server.start();
    servers.add(server);
    return (server instanceof HttpsServer ? "https" : "http")
        + "://127.0.0.1:"
        + server.getAddress().getPort();
  }

  private static void answer(HttpExchange exchange, byte[] body) throws IOException {
    exchange.sendResponseHeaders(200, body.length);
    exchange.getResponseBody().write(body);
  }
}
