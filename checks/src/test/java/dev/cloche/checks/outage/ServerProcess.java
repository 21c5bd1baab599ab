package dev.cloche.checks.outage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code cloche serve} as a process. A tenant's key is its name. */
final class ServerProcess {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final Path BIN = Path.of(System.getProperty("java.home"), "bin");
  private static final int HEAD_BYTES = 400;

  /** The start of an answer. */
  record Answer(int status, String head) {
    String field(String name) {
      Matcher value = Pattern.compile("\"" + name + "\":\"([^\"]*)\"").matcher(head);
      return value.find() ? value.group(1) : "";
    }

    boolean isOk() {
      return status == 200 && field("status").equals("ok");
    }
  }

  final Process process;
  private final URI url;

  /** The id of every call that a client has had an answer to. */
  private final Set<String> answered;

  ServerProcess(
      List<String> launcher, List<String> options, Path jar, Path config, Set<String> answered)
      throws IOException {
    this.answered = answered;
    List<String> command = new ArrayList<>(launcher);
    command.add(BIN.resolve("java").toString());
    command.addAll(options);
    command.addAll(
        List.of("-jar", jar.toString(), "serve", "--port", "0", "--config", config.toString()));
    process =
        new ProcessBuilder(command)
            .redirectError(
                ProcessBuilder.Redirect.appendTo(config.resolveSibling("servers.log").toFile()))
            .start();
    url = URI.create(process.inputReader(UTF_8).readLine().replace("Listening on ", ""));
  }

  Answer get(String path) {
    return send(HttpRequest.newBuilder(url.resolve(path)));
  }

  Answer post(String tenant, String path, String body) {
    Answer answer =
        send(
            HttpRequest.newBuilder(url.resolve(path))
                .header("Authorization", "Bearer " + tenant)
                .POST(HttpRequest.BodyPublishers.ofString(body.replace('\'', '"'))));
    if (answer.status() == 200 && !answer.field("id").isEmpty()) {
      answered.add(answer.field("id"));
    }
    return answer;
  }

  Answer run(String tenant, String language, String code) {
    return post(tenant, "/v1/run", "{'language': '%s', 'code': '%s'}".formatted(language, code));
  }

  /** Sends a job, less its last bytes, and reads nothing. */
  Socket begin(String tenant, String body, int missingBytes) throws IOException {
    var socket = new Socket(url.getHost(), url.getPort());
    socket
        .getOutputStream()
        .write(
            "POST /v1/run HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %s\r\n\r\n%s"
                .formatted(tenant, body.length() + missingBytes, body.replace('\'', '"'))
                .getBytes(UTF_8));
    return socket;
  }

  String jcmd(String command) throws IOException {
    return Outages.output(
        BIN.resolve("jcmd").toString(),
        "-J-XX:TieredStopAtLevel=1",
        String.valueOf(process.pid()),
        command);
  }

  /** A broken connection is status 0. */
  private static Answer send(HttpRequest.Builder request) {
    try {
      var response =
          CLIENT.send(
              request.timeout(Duration.ofSeconds(90)).build(),
              HttpResponse.BodyHandlers.ofInputStream());
      try (InputStream body = response.body()) {
        var answer =
            new Answer(response.statusCode(), new String(body.readNBytes(HEAD_BYTES), UTF_8));
        body.transferTo(OutputStream.nullOutputStream());
        return answer;
      }
    } catch (IOException | InterruptedException e) {
      return new Answer(0, e.toString());
    }
  }
}
