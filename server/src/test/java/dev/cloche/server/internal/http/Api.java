package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cloche.spi.support.Digests;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** A client with one key. Bodies use ' for ". */
record Api(String url, String key) {
  static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  record Answer(int status, String text, HttpHeaders headers) {
    JsonNode json() {
      try {
        return JSON.readTree(text);
      } catch (IOException e) {
        throw new UncheckedIOException(text, e);
      }
    }

    String at(String pointer) {
      assertThat(json().at(pointer).isMissingNode()).as("%s in %s", pointer, text).isFalse();
      return json().at(pointer).isTextual()
          ? json().at(pointer).asText()
          : json().at(pointer).toString();
    }
  }

  static String hashOf(String key) {
    return "sha256:" + Digests.sha256(key.getBytes(UTF_8));
  }

  Api as(String otherKey) {
    return new Api(url, otherKey);
  }

  Answer get(String path) {
    return send("GET", path, "");
  }

  Answer post(String path, String body) {
    return send("POST", path, body);
  }

  Answer run(String language, String code) {
    return post("/v1/run", "{'language': '%s', 'code': '%s'}".formatted(language, code));
  }

  Answer send(String method, String path, String body, String... headers) {
    return sendLater(method, path, body, headers).join();
  }

  CompletableFuture<Answer> sendLater(String method, String path, String body, String... headers) {
    var request =
        HttpRequest.newBuilder(URI.create(url + path))
            .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')));
    if (key != null) {
      request.header("Authorization", "Bearer " + key);
    }
    if (headers.length > 0) {
      request.headers(headers);
    }
    return CLIENT
        .sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
        .thenApply(
            response -> new Answer(response.statusCode(), response.body(), response.headers()));
  }

  /** Sends what no client library would. */
  Socket raw(String request) throws IOException {
    var socket = new Socket(InetAddress.getLoopbackAddress(), URI.create(url).getPort());
    socket.getOutputStream().write(request.replace("\n", "\r\n").getBytes(UTF_8));
    return socket;
  }

  static String lineOf(Socket socket, String start) throws IOException {
    return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
        .lines()
        .filter(line -> line.startsWith(start))
        .findFirst()
        .orElseThrow();
  }

  static void eventually(BooleanSupplier condition) throws InterruptedException {
    for (int tries = 0; !condition.getAsBoolean(); tries++) {
      assertThat(tries).as("tries").isLessThan(1200);
      Thread.sleep(50);
    }
  }
}
