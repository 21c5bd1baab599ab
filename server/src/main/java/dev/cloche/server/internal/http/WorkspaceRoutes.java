package dev.cloche.server.internal.http;

import dev.cloche.Job;
import dev.cloche.Workspace;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.JobFields;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.Keeping;
import dev.cloche.server.internal.request.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Workspaces, with their commands, interpreters and ports. */
final class WorkspaceRoutes {
  static final String ONE = "/v1/workspaces/{id}";
  static final List<String> COMMAND_FIELDS =
      List.of(
          "command",
          "language",
          "code",
          "input",
          "stdin",
          "args",
          "env",
          "files",
          "limits",
          "directory");

  private static final Duration PORT_WAIT = Duration.ofSeconds(30);

  private WorkspaceRoutes() {}

  static List<Route> all() {
    return List.of(
        Route.post("/v1/workspaces", WorkspaceRoutes::open),
        Route.get(
            "/v1/workspaces",
            request ->
                Summaries.list(request, "workspaces", request.caller().sandbox()::listWorkspaces)),
        Route.get(
            ONE,
            request ->
                with(
                    request,
                    workspace -> request.answer(200, Summaries.json(workspace.summary())))),
        Route.patch(ONE, WorkspaceRoutes::extend),
        Route.delete(ONE, request -> change(request, Workspace::close)),
        Route.post(ONE + "/exec", WorkspaceRoutes::exec),
        Route.post(ONE + "/cells", WorkspaceRoutes::runCell),
        Route.delete(
            ONE + "/interpreters/{language}",
            request ->
                change(
                    request,
                    workspace -> workspace.interpreter(request.pathParameter("language")).reset())),
        Route.post(ONE + "/ports", WorkspaceRoutes::expose),
        Route.post(ONE + "/ports/{port}/wait", WorkspaceRoutes::awaitPort),
        Route.delete(
            ONE + "/ports/{port}",
            request -> change(request, workspace -> workspace.revoke(portOf(request)))));
  }

  /** Even finding a workspace may block, if another server has opened it. */
  static void with(Request request, Consumer<Workspace> work) {
    request.blocking(() -> work.accept(request.caller().workspace(request.id())));
  }

  static void change(Request request, Consumer<Workspace> change) {
    with(
        request,
        workspace -> {
          change.accept(workspace);
          request.reply.status(204).end();
        });
  }

  static Workspace placed(Workspace workspace, Fields fields) {
    return fields.text("directory").map(workspace::in).orElse(workspace);
  }

  static Job jobOf(Request request, Fields fields) {
    Optional<String> command = fields.text("command");
    if (command.isPresent() == fields.any("code").isPresent()) {
      throw fields.fault("command", "or else code is required, and not both");
    }
    if (command.isPresent() && fields.any("language").isPresent()) {
      throw fields.fault("language", "goes with code; a command is always a shell script");
    }
    var job = new JobFields(fields);
    return request
        .caller()
        .grant(command.isPresent() ? job.applyTo(Job.shell(command.get())) : job.job("shell"));
  }

  private static void open(Request request) {
    Fields fields =
        request.fields(Keeping.LIFETIME_FIELDS, "metadata", "containerImage", "environment");
    request.blocking(
        () -> request.answer(201, Map.of("id", request.caller().openWorkspace(fields).id())));
  }

  private static void extend(Request request) {
    Fields fields = request.fields(Keeping.LIFETIME_FIELDS);
    with(
        request,
        workspace -> Summaries.extend(request, fields, workspace::summary, workspace::extend));
  }

  private static void exec(Request request) {
    Fields fields = request.fields(COMMAND_FIELDS);
    Job job = jobOf(request, fields);
    with(
        request,
        workspace ->
            request.answerCall(
                streaming -> placed(workspace, fields).submit(streaming.apply(job))));
  }

  private static void runCell(Request request) {
    Fields fields = request.fields(COMMAND_FIELDS.subList(1, COMMAND_FIELDS.size()));
    Job job = request.caller().grant(new JobFields(fields).job());
    with(
        request,
        workspace ->
            request.answerCall(
                streaming ->
                    placed(workspace, fields)
                        .interpreter(job.language())
                        .submit(streaming.apply(job))));
  }

  private static void expose(Request request) {
    Fields fields = request.fields(List.of("port"));
    int port =
        fields
            .count("port")
            .filter(number -> number >= 1 && number <= 65_535)
            .orElseThrow(() -> fields.fault("port", "must be from 1 to 65535"));
    with(
        request,
        workspace ->
            request.answer(
                201, Json.object("port", port, "url", workspace.expose(port).toString())));
  }

  private static void awaitPort(Request request) {
    Duration timeout = request.fields(List.of("timeoutMs")).millis("timeoutMs").orElse(PORT_WAIT);
    request.blockingOnCall(
        () ->
            request.answer(
                200,
                Map.of(
                    "listening",
                    request.caller().workspace(request.id()).awaitPort(portOf(request), timeout))));
  }

  private static int portOf(Request request) {
    String port = request.pathParameter("port");
    if (!port.matches("[0-9]{1,5}")) {
      throw Problem.in("port", "must be from 1 to 65535");
    }
    return Integer.parseInt(port);
  }
}
