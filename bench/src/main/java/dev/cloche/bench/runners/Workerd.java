package dev.cloche.bench.runners;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cloche.bench.Measures;
import dev.cloche.spi.support.Resources;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.List;

/** workerd's Worker Loader, with a new V8 isolate for each program, asked over loopback HTTP. */
final class Workerd implements Runner {
  private final Process server;
  private final URI address;
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  Workerd(String command) throws IOException {
    for (String file : List.of("loader.capnp", "loader.js")) {
      Files.write(
          SalesFile.FOLDER.resolve(file), Resources.bytes(Workerd.class, "/workerd/" + file));
    }
    server = Processes.start(command, "serve", "--experimental", "--control-fd=1", "loader.capnp");
    int port =
        new ObjectMapper().readTree(server.inputReader(UTF_8).readLine()).required("port").asInt();
    address = URI.create("http://127.0.0.1:" + port);
  }

  @Override
  public String run(Workload workload) throws IOException, InterruptedException {
    return post(workload.readsSales() ? "/with-sales" : "/", workload.code());
  }

  @Override
  public double bytesEach(int count) throws Exception {
    return Weighing.by(
        () -> Weighing.bytesIn("/proc/" + server.pid() + "/status", "RssAnon"),
        count,
        () -> {
          post("/keep", Weighing.JAVASCRIPT + "; globalThis.next = next");
          return () -> {};
        });
  }

  @Override
  public void close() {
    server.destroy();
  }

  private String post(String path, String code) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(address.resolve(path))
            .POST(HttpRequest.BodyPublishers.ofString(code))
            .build();
    HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
    Measures.expect(response.statusCode(), 200);
    return response.body();
  }
}
