package dev.cloche.server.internal.http;

import static java.util.Objects.requireNonNullElse;

import dev.cloche.MemoryHold;
import dev.cloche.Workspace;
import dev.cloche.server.internal.e2b.Disk;
import dev.cloche.server.internal.e2b.E2bSandbox;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.Problem;
import dev.cloche.spi.support.Charges;
import dev.cloche.spi.support.Units;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.function.BiFunction;
import java.util.function.LongFunction;
import java.util.zip.GZIPInputStream;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.http.MultiPartConfig;
import org.eclipse.jetty.http.MultiPartFormData;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.Attributes;
import org.jspecify.annotations.Nullable;

/**
 * An E2B sandbox's files: their contents over plain HTTP, and the rest over the Connect protocol.
 */
final class E2bFileRoutes {
  private static final int MAX_ENTRIES = 20_000;
  private static final int MAX_PARTS = 1000;
  private static final int MAX_UNZIPPED_BYTES = 256 << 20;

  private E2bFileRoutes() {}

  static List<Route> all() {
    return List.of(
        E2bRoutes.own(HttpMethod.GET, "files", E2bFileRoutes::download),
        E2bRoutes.own(HttpMethod.POST, "files", E2bFileRoutes::upload),
        procedure("Stat", (disk, fields) -> entryAt(disk, pathIn(fields, "path"))),
        procedure("ListDir", E2bFileRoutes::list),
        procedure("MakeDir", E2bFileRoutes::makeFolder),
        procedure("Move", E2bFileRoutes::move),
        procedure("Remove", E2bFileRoutes::remove));
  }

  private static Route procedure(String name, BiFunction<Disk, Fields, Map<String, ?>> work) {
    return E2bRoutes.own(
        HttpMethod.POST,
        "filesystem.Filesystem/" + name,
        (request, sandbox) ->
            request.answer(200, work.apply(sandbox.disk(), E2bRoutes.fieldsOf(request))));
  }

  private static void download(Request request, E2bSandbox sandbox) {
    var body = new ReplyStream(request.reply, reply -> reply.type("application/octet-stream"));
    sandbox.disk().read(pathOf(request, null), body);
    body.end();
  }

  private static void upload(Request request, E2bSandbox sandbox) {
    String type = String.valueOf(request.head.headers().get("Content-Type"));
    Map<String, byte[]> files =
        type.startsWith("multipart/")
            ? partsOf(request, type)
            : Map.of(pathOf(request, null), contentsOf(request));
    files.forEach(sandbox.disk()::write);
    request.answerJson(
        200,
        Json.plain(
            files.keySet().stream()
                .map(
                    path ->
                        Map.of(
                            "name",
                            path.substring(path.lastIndexOf('/') + 1),
                            "path",
                            path,
                            "type",
                            "file"))
                .toList()));
  }

  private static byte[] contentsOf(Request request) {
    if (!"gzip".equals(request.head.headers().get("Content-Encoding"))) {
      return request.bytes();
    }
    LongFunction<MemoryHold> memory =
        bytes -> {
          request.hold(bytes);
          return () -> {};
        };
    try (var charges = new Charges(memory);
        var unzipped = new GZIPInputStream(new ByteArrayInputStream(request.bytes()))) {
      byte[] contents = charges.read(unzipped, MAX_UNZIPPED_BYTES + 1);
      if (contents.length > MAX_UNZIPPED_BYTES) {
        throw new Problem(413, "The file is larger than " + Units.bytes(MAX_UNZIPPED_BYTES) + ".");
      }
      return contents;
    } catch (IOException e) {
      throw new Problem(400, "The body is not gzip.");
    }
  }

  private static Map<String, byte[]> partsOf(Request request, String type) {
    Map<String, byte[]> files = new LinkedHashMap<>();
    var bounds =
        new MultiPartConfig.Builder()
            .maxParts(MAX_PARTS)
            .maxSize(-1)
            .maxPartSize(-1)
            .maxMemoryPartSize(Long.MAX_VALUE)
            .build();
    Content.Source body = Content.Source.from(ByteBuffer.wrap(request.bytes()));
    try (var parts = MultiPartFormData.getParts(body, new Attributes.Mapped(), type, bounds)) {
      for (MultiPart.Part part : parts) {
        files.put(
            pathOf(request, part.getFileName()),
            Content.Source.asInputStream(part.createContentSource()).readAllBytes());
      }
      return files;
    } catch (IOException | CompletionException | IllegalStateException e) {
      throw new Problem(400, "The body is not a form of at most " + MAX_PARTS + " files.");
    }
  }

  private static Map<String, ?> list(Disk disk, Fields fields) {
    List<Map<String, ?>> entries = new ArrayList<>();
    addEntries(disk, pathIn(fields, "path"), fields.count("depth").orElse(1), entries);
    return Map.of("entries", entries);
  }

  private static void addEntries(
      Disk disk, String folder, int depth, List<Map<String, ?>> entries) {
    for (Workspace.Entry entry : disk.list(folder)) {
      if (entries.size() == MAX_ENTRIES) {
        throw Problem.in("depth", "gives more than " + MAX_ENTRIES + " entries");
      }
      String path = Disk.absolute(folder + "/" + entry.name());
      entries.add(describe(path, entry));
      if (depth > 1 && entry.type() == Workspace.Entry.Type.DIRECTORY) {
        addEntries(disk, path, depth - 1, entries);
      }
    }
  }

  private static Map<String, ?> makeFolder(Disk disk, Fields fields) {
    String path = pathIn(fields, "path");
    if (disk.find(path)
        .filter(entry -> entry.type() == Workspace.Entry.Type.DIRECTORY)
        .isPresent()) {
      throw new Problem(409, "The folder " + path + " exists already.");
    }
    disk.makeFolder(path);
    return entryAt(disk, path);
  }

  private static Map<String, ?> move(Disk disk, Fields fields) {
    disk.move(pathIn(fields, "source"), pathIn(fields, "destination"));
    return entryAt(disk, pathIn(fields, "destination"));
  }

  private static Map<String, ?> remove(Disk disk, Fields fields) {
    String path = pathIn(fields, "path");
    disk.find(path).ifPresent(entry -> disk.delete(path));
    return Map.of();
  }

  private static Map<String, ?> entryAt(Disk disk, String path) {
    return Map.of(
        "entry",
        describe(
            path,
            disk.find(path).orElseThrow(() -> new Problem(404, "There is no file " + path + "."))));
  }

  private static Map<String, ?> describe(String path, Workspace.Entry entry) {
    String type =
        entry.type() == Workspace.Entry.Type.DIRECTORY ? "FILE_TYPE_DIRECTORY" : "FILE_TYPE_FILE";
    return Map.of(
        "name",
        entry.name(),
        "path",
        path,
        "type",
        type,
        "size",
        entry.sizeBytes(),
        "owner",
        "user",
        "group",
        "user");
  }

  private static String pathIn(Fields fields, String name) {
    return Disk.absolute(fields.text(name).orElse(""));
  }

  private static String pathOf(Request request, @Nullable String otherwise) {
    String path = request.head.queryParameter("path");
    if (path == null && otherwise == null) {
      throw Problem.in("path", "is required");
    }
    return Disk.absolute(requireNonNullElse(path, otherwise));
  }
}
