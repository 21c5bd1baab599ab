package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.BackgroundProcess;
import dev.cloche.Logs;
import dev.cloche.Result;
import dev.cloche.Submission;
import dev.cloche.server.internal.e2b.Commands;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.Json;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.jetty.http.HttpMethod;
import org.jspecify.annotations.Nullable;

/** An E2B sandbox's commands and terminals, over the Connect protocol with JSON. */
final class E2bProcessRoutes {
  private static final String SERVICE = "process.Process/";

  private E2bProcessRoutes() {}

  static List<Route> all() {
    return List.of(
        streaming("Start", E2bProcessRoutes::start),
        streaming("Connect", E2bProcessRoutes::connect),
        E2bRoutes.own(
            HttpMethod.POST,
            SERVICE + "List",
            (request, sandbox) ->
                request.answer(200, Map.of("processes", sandbox.commands().describe()))),
        change("SendInput", E2bProcessRoutes::send),
        change("CloseStdin", (process, fields) -> process.closeInput()),
        change("SendSignal", (process, fields) -> process.stop()),
        change("Update", E2bProcessRoutes::resize));
  }

  private static Route change(String name, BiConsumer<BackgroundProcess, Fields> change) {
    return E2bRoutes.own(
        HttpMethod.POST,
        SERVICE + name,
        (request, sandbox) -> {
          Fields fields = E2bRoutes.fieldsOf(request);
          change.accept(sandbox.commands().selectedBy(fields).process(), fields);
          request.answer(200, Map.of());
        });
  }

  private static Route streaming(String name, BiConsumer<ConnectStream, Commands> work) {
    return E2bRoutes.own(
        HttpMethod.POST,
        SERVICE + name,
        (request, sandbox) ->
            ConnectStream.answer(request, stream -> work.accept(stream, sandbox.commands())));
  }

  private static void send(BackgroundProcess process, Fields fields) {
    Fields input = fields.object("input");
    try {
      process.send(
          Base64.getDecoder().decode(input.text("stdin").or(() -> input.text("pty")).orElse("")));
    } catch (IllegalArgumentException e) {
      throw fields.fault("input", "is not base64");
    }
  }

  private static void resize(BackgroundProcess process, Fields fields) {
    Fields size = fields.object("pty").object("size");
    process.resize(size.count("cols").orElse(0), size.count("rows").orElse(0));
  }

  /**
   * Its output comes through listeners, which unlike its logs hold it up for a slow client, and so
   * lose nothing.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // Stopping cannot fail.
  private static void start(ConnectStream stream, Commands commands) {
    var isAnnounced = new CompletableFuture<Boolean>();
    Commands.Started started;
    try {
      started =
          commands.start(
              stream.fields,
              job ->
                  job.stdout(forwarding(stream, "stdout", isAnnounced))
                      .stderr(forwarding(stream, "stderr", isAnnounced)));
      Submission result = started.process().result();
      stream
          .timeout()
          .ifPresent(
              timeout ->
                  result
                      .thenApply(ended -> false)
                      .completeOnTimeout(true, timeout.toMillis(), TimeUnit.MILLISECONDS)
                      .thenRun(result::stop));
      announce(stream, started);
    } finally {
      isAnnounced.complete(true);
    }
    follow(stream, started.process(), stream.fields.any("pty").isPresent() ? "pty" : null);
  }

  private static void connect(ConnectStream stream, Commands commands) {
    Commands.Started found = commands.selectedBy(stream.fields);
    announce(stream, found);
    follow(stream, found.process(), commands.isTerminal(found.pid()) ? "pty" : "stdout");
  }

  private static void announce(ConnectStream stream, Commands.Started started) {
    stream.send(event("start", Map.of("pid", started.pid())));
  }

  /** With no name for its standard output, it only waits. */
  private static void follow(
      ConnectStream stream, BackgroundProcess process, @Nullable String stdout) {
    Logs logs = process.logs();
    Function<String, Consumer<String>> sink =
        name ->
            text -> {
              if (stdout != null) {
                stream.send(data(name, text.getBytes(UTF_8)));
              }
            };
    try {
      while (logs.next(
          EventStream.HEARTBEAT_INTERVAL,
          sink.apply(String.valueOf(stdout)),
          sink.apply("stderr"))) {
        stream.keepAlive(event("keepalive", Map.of()));
      }
    } catch (InterruptedException e) {
      throw Request.gone();
    }
    Result result = process.result().join();
    stream.checkDeadline();
    Map<String, @Nullable Object> end =
        Json.object(
            "exitCode",
            result.exitCode().orElse(-1),
            "exited",
            result.exitCode().isPresent(),
            "status",
            result.status().toString());
    result.error().ifPresent(error -> end.put("error", error.message()));
    stream.send(event("end", end));
  }

  private static OutputStream forwarding(
      ConnectStream stream, String name, CompletableFuture<Boolean> isAnnounced) {
    return new OutputStream() {
      @Override
      public void write(byte[] bytes, int from, int length) {
        isAnnounced.join();
        stream.send(data(name, Arrays.copyOfRange(bytes, from, from + length)));
      }

      @Override
      public void write(int one) {
        write(new byte[] {(byte) one}, 0, 1);
      }
    };
  }

  private static Map<String, ?> data(String name, byte[] bytes) {
    return event("data", Map.of(name, Base64.getEncoder().encodeToString(bytes)));
  }

  private static Map<String, ?> event(String kind, Map<String, ?> members) {
    return Map.of("event", Map.of(kind, members));
  }
}
