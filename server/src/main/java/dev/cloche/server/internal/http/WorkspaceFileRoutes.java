package dev.cloche.server.internal.http;

import static java.util.Objects.requireNonNullElse;

import dev.cloche.Workspace;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.Json;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** A workspace's files. They pass through in pieces, so their size is bounded only by its disk. */
final class WorkspaceFileRoutes {
  private static final String FILES = WorkspaceRoutes.ONE + "/files";
  private static final String ARCHIVE = WorkspaceRoutes.ONE + "/archive";

  private WorkspaceFileRoutes() {}

  static List<Route> all() {
    return List.of(
        Route.get(FILES, request -> list(request, folderOf(request))),
        Route.get(FILES + "/", request -> list(request, ".")),
        Route.get(FILES + "/<path>", WorkspaceFileRoutes::read),
        Route.put(FILES + "/<path>", WorkspaceFileRoutes::write).streamingItsBody(),
        Route.delete(
            FILES + "/<path>",
            request ->
                WorkspaceRoutes.change(request, workspace -> workspace.delete(pathOf(request)))),
        Route.post(WorkspaceRoutes.ONE + "/folders", WorkspaceFileRoutes::makeFolder),
        Route.post(WorkspaceRoutes.ONE + "/move", WorkspaceFileRoutes::move),
        Route.get(
            ARCHIVE,
            request ->
                download(
                    request,
                    "application/gzip",
                    (workspace, body) -> workspace.pack(folderOf(request), body))),
        Route.put(
                ARCHIVE,
                request ->
                    WorkspaceRoutes.change(
                        request,
                        workspace -> workspace.unpack(folderOf(request), request.bodyStream())))
            .streamingItsBody());
  }

  private static void read(Request request) {
    String path = pathOf(request);
    if (path.endsWith("/")) {
      list(request, path);
    } else {
      download(
          request, "application/octet-stream", (workspace, body) -> workspace.readTo(path, body));
    }
  }

  private static void download(
      Request request, String type, BiConsumer<Workspace, OutputStream> source) {
    WorkspaceRoutes.with(
        request,
        workspace -> {
          var body =
              new ReplyStream(
                  request.reply,
                  reply -> reply.type(type).header("Content-Disposition", "attachment"));
          source.accept(workspace, body);
          body.end();
        });
  }

  private static void list(Request request, String path) {
    WorkspaceRoutes.with(
        request,
        workspace ->
            request.answer(
                200,
                Map.of(
                    "entries",
                    workspace.list(path).stream()
                        .map(
                            entry ->
                                Json.object(
                                    "name",
                                    entry.name(),
                                    "type",
                                    entry.type().toString(),
                                    "sizeBytes",
                                    entry.sizeBytes()))
                        .toList())));
  }

  private static void write(Request request) {
    WorkspaceRoutes.change(
        request, workspace -> workspace.writeFrom(pathOf(request), request.bodyStream()));
  }

  private static void makeFolder(Request request) {
    String path = request.fields(List.of("path")).requiredText("path");
    WorkspaceRoutes.change(request, workspace -> workspace.makeFolder(path));
  }

  private static void move(Request request) {
    Fields fields = request.fields(List.of("from", "to"));
    WorkspaceRoutes.change(
        request,
        workspace -> workspace.move(fields.requiredText("from"), fields.requiredText("to")));
  }

  private static String pathOf(Request request) {
    return request.pathParameter("path");
  }

  private static String folderOf(Request request) {
    return requireNonNullElse(request.head.queryParameter("path"), ".");
  }
}
