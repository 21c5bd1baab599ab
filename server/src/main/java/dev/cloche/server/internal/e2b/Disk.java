package dev.cloche.server.internal.e2b;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.cloche.Workspace;
import dev.cloche.server.internal.request.Problem;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** A sandbox's files. Paths are {@linkplain #absolute absolute}. */
public sealed interface Disk {
  /** The working directory. */
  String HOME = "/home/user";

  /** Resolves a path as E2B does, from the home. */
  static String absolute(String path) {
    Deque<String> names = new ArrayDeque<>();
    for (String name :
        (path.startsWith("/") ? path : HOME + "/" + path.replaceFirst("^~(/|$)", ""))
            .split("/", -1)) {
      if (name.equals("..")) {
        names.pollLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.add(name);
      }
    }
    return "/" + String.join("/", names);
  }

  void read(String path, OutputStream target);

  void write(String path, byte[] contents);

  List<Workspace.Entry> list(String path);

  void makeFolder(String path);

  void move(String from, String to);

  void delete(String path);

  /** Describes one file or folder, if it exists. */
  default Optional<Workspace.Entry> find(String path) {
    int slash = path.lastIndexOf('/');
    String name = path.substring(slash + 1);
    if (path.equals(HOME) || name.isEmpty()) {
      return Optional.of(new Workspace.Entry(name, Workspace.Entry.Type.DIRECTORY, 0));
    }
    try {
      return list(path.substring(0, Math.max(1, slash))).stream()
          .filter(entry -> entry.name().equals(name))
          .findAny();
    } catch (RuntimeException e) {
      if (Problem.of(e).filter(problem -> problem.status() == 404).isEmpty()) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** A container's own. */
  record OfWorkspace(Workspace workspace) implements Disk {
    @Override
    public void read(String path, OutputStream target) {
      workspace.readTo(path, target);
    }

    @Override
    public void write(String path, byte[] contents) {
      workspace.write(path, contents);
    }

    @Override
    public List<Workspace.Entry> list(String path) {
      return workspace.list(path);
    }

    @Override
    public void makeFolder(String path) {
      workspace.makeFolder(path);
    }

    @Override
    public void move(String from, String to) {
      workspace.move(from, to);
    }

    @Override
    public void delete(String path) {
      workspace.delete(path);
    }
  }

  /** What a sandbox's isolates have in common, which is their home. */
  final class OfIsolates implements Disk {
    private final Keeper keeper;

    OfIsolates(Keeper keeper) {
      this.keeper = keeper;
    }

    @Override
    public void read(String path, OutputStream target) {
      keeper.ask(job -> job.stdout(target), "read", relative(path));
    }

    @Override
    public void write(String path, byte[] contents) {
      // A job's own file would replace even a folder.
      String upload = UUID.randomUUID().toString();
      keeper.ask(job -> job.files(Map.of(upload, contents)), "place", upload, relative(path));
    }

    @Override
    public List<Workspace.Entry> list(String path) {
      record Row(String name, boolean isFolder, long bytes) {}
      return keeper
          .ask("entries", relative(path))
          .strictValue(new TypeReference<List<Row>>() {})
          .stream()
          .map(
              row ->
                  new Workspace.Entry(
                      row.name(),
                      row.isFolder() ? Workspace.Entry.Type.DIRECTORY : Workspace.Entry.Type.FILE,
                      row.bytes()))
          .toList();
    }

    @Override
    public void makeFolder(String path) {
      keeper.ask("make_folder", relative(path));
    }

    @Override
    public void move(String from, String to) {
      keeper.ask("move", relative(from), relative(to));
    }

    @Override
    public void delete(String path) {
      if (path.equals(HOME)) {
        throw Problem.in("path", "is the home, of which only the contents can be deleted");
      }
      keeper.ask("delete", relative(path));
    }

    private static String relative(String path) {
      if (!(path + "/").startsWith(HOME + "/")) {
        throw Problem.notOffered(
            "A file outside " + HOME + ", in a sandbox whose template is not a container's,");
      }
      return "." + path.substring(HOME.length());
    }
  }
}
