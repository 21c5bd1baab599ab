package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.Result;
import dev.cloche.server.internal.e2b.Contexts;
import dev.cloche.server.internal.e2b.E2bSandbox;
import dev.cloche.server.internal.e2b.Execution;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.Problem;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpMethod;

/** E2B's code interpreter. */
final class E2bCodeRoutes {
  private E2bCodeRoutes() {}

  static List<Route> all() {
    return List.of(
        E2bRoutes.own(HttpMethod.POST, "execute", E2bCodeRoutes::execute),
        E2bRoutes.own(HttpMethod.POST, "contexts", E2bCodeRoutes::create),
        E2bRoutes.own(
            HttpMethod.GET,
            "contexts",
            (request, sandbox) ->
                request.answerJson(
                    200,
                    Json.plain(
                        sandbox.contexts().all().stream()
                            .map(Contexts.Context::describe)
                            .toList()))),
        E2bRoutes.own(
            HttpMethod.DELETE,
            "contexts/{id}",
            (request, sandbox) -> change(request, sandbox.contexts(), Contexts::remove)),
        E2bRoutes.own(
            HttpMethod.POST,
            "contexts/{id}/restart",
            (request, sandbox) -> change(request, sandbox.contexts(), Contexts::restart)));
  }

  private static void execute(Request request, E2bSandbox sandbox) {
    Fields fields = E2bRoutes.fieldsOf(request);
    String code = fields.requiredText("code");
    Map<String, String> env = fields.object("env_vars").textsByName();
    Contexts contexts = sandbox.contexts();
    Contexts.Context context =
        fields
            .text("context_id")
            .map(contexts::named)
            .orElseGet(() -> contexts.defaultFor(fields.text("language").orElse(null)));
    Consumer<String> send = line -> request.reply.writeAndWait(line.getBytes(UTF_8));
    String ending;
    try {
      Result result =
          contexts.run(
              context,
              code,
              env,
              count -> {
                // The clients wait only a minute for an answer to begin.
                request.reply.type("application/x-ndjson").header("X-Accel-Buffering", "no");
                send.accept(Execution.line("number_of_executions", "execution_count", count));
                return job ->
                    job.onStdout(text -> send.accept(outputLine("stdout", text)))
                        .onStderr(text -> send.accept(outputLine("stderr", text)));
              });
      request.holdOutcome(result.heapBytes());
      ending = new Execution(result, context.language()).lines();
    } catch (RuntimeException e) {
      Problem problem =
          Problem.of(e).filter(known -> request.reply.hasBegun()).orElseThrow(() -> e);
      ending =
          Execution.line(
              "error", "name", "SandboxError", "value", problem.getMessage(), "traceback", "");
    }
    request.reply.end(new ByteArrayInputStream(ending.getBytes(UTF_8)));
  }

  private static String outputLine(String stream, String text) {
    return Execution.line(
        stream,
        "text",
        text,
        "timestamp",
        TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis()));
  }

  private static void create(Request request, E2bSandbox sandbox) {
    Fields fields = E2bRoutes.fieldsOf(request);
    request.answer(
        200,
        sandbox
            .contexts()
            .create(fields.text("language").orElse(null), fields.text("cwd").orElse(""))
            .describe());
  }

  private static void change(
      Request request, Contexts contexts, BiConsumer<Contexts, Contexts.Context> change) {
    change.accept(contexts, contexts.named(request.id()));
    request.reply.status(204).end();
  }
}
