package dev.cloche.internal.container;

import dev.cloche.InvalidJobException;
import dev.cloche.Limits;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Languages;
import dev.cloche.internal.job.GuestPaths;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.call.Launcher;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.container.Manner;
import dev.cloche.spi.container.Task;
import dev.cloche.spi.language.Language;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job that has passed every check for a container. */
record ContainerJob(
    Call call,
    Manner manner,
    Program program,
    @Nullable Launcher launcher,
    Map<String, byte[]> files) {
  private static final String WORK = "/work";

  static ContainerJob of(Call call, Manner manner, Languages languages) {
    JobSpec spec = call.job();
    // A tenant's ceiling on fuel is no obstacle.
    if (call.request().job().limits().fuel() != Long.MAX_VALUE) {
      throw new InvalidJobException("limits.fuel", "cannot be counted in a container");
    }
    if (spec.inputs().seed() != null) {
      throw new InvalidJobException("seed", "cannot make a container reproducible");
    }
    if (manner.kind() == Manner.Kind.CELL && spec.source().scriptPath() != null) {
      throw new InvalidJobException("code", "cannot be a script in an interpreter");
    }
    if (spec.inputs().files().home() != null) {
      throw new InvalidJobException("home", "is only for isolates; a workspace has its own");
    }
    Launcher launcher = null;
    if (!spec.source().isShell()) {
      launcher = launcherOf(spec.language(), languages);
    } else if (spec.source().scriptPath() != null) {
      throw new InvalidJobException(
          "language", "shell takes no script's path; run the file from the job's code");
    }
    return new ContainerJob(
        call, manner, spec.textProgram(Program.Mode.RUN), launcher, filesOf(spec));
  }

  static Launcher launcherOf(String name, Languages languages) {
    if (!(languages.find(null, name) instanceof Language.Interpreted language)) {
      throw new InvalidJobException("language", name + " runs only in an isolate");
    }
    return language.launcher();
  }

  /** The process that it starts, or else follows. */
  String processId() {
    return manner.kind() == Manner.Kind.FOLLOWER ? program.code() : call.id();
  }

  Task task(Task.Watcher watcher) {
    JobSpec spec = call.job();
    List<String> bindings =
        spec.grants().bindings().functionNames().stream()
            .filter(name -> !name.equals(HostCallLane.FETCH))
            .toList();
    return new Task(
        processId(),
        manner,
        program,
        launcher,
        spec.inputs().args(),
        spec.inputs().env(),
        spec.inputs().stdin().source().get(),
        files,
        bindings,
        spec.limits(),
        watcher);
  }

  /** A container gets a copy of each granted folder's regular files, since it mounts nothing. */
  private static Map<String, byte[]> filesOf(JobSpec spec) {
    SortedMap<String, byte[]> files = new TreeMap<>();
    spec.inputs()
        .files()
        .folders()
        .forEach((place, folder) -> copy(folder, place, files, spec.limits()));
    files.putAll(spec.inputs().files().contents());
    GuestPaths.check(JobFiles.NONE.withContents(files), spec.limits());
    return files;
  }

  private static void copy(Path folder, String place, Map<String, byte[]> files, Limits limits) {
    if (!(place + "/").startsWith(WORK + "/")) {
      throw new InvalidJobException("folders", "must be in the working directory for a container");
    }
    long room = limits.fileBytes() - files.values().stream().mapToLong(bytes -> bytes.length).sum();
    try (Stream<Path> found =
        Files.find(folder, Integer.MAX_VALUE, (path, about) -> about.isRegularFile())) {
      for (Path file : found.limit(JobFiles.MAX_ENTRIES).toList()) {
        room -= Files.size(file);
        if (room < 0) {
          throw new InvalidJobException(
              "folders", "hold more than limits.fileBytes, and a container needs a copy");
        }
        String relative =
            folder.relativize(file).toString().replace(folder.getFileSystem().getSeparator(), "/");
        files.put(
            GuestPaths.ofFile("." + place.substring(WORK.length()) + "/" + relative),
            Files.readAllBytes(file));
      }
    } catch (IOException | UncheckedIOException e) {
      throw new InvalidJobException("folders", "'" + folder + "' cannot be read");
    }
  }
}
