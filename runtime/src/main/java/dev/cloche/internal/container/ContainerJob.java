package dev.cloche.internal.container;

import dev.cloche.InvalidJobException;
import dev.cloche.Limits;
import dev.cloche.internal.call.Engine;
import dev.cloche.internal.call.GuestPaths;
import dev.cloche.internal.call.JobSpec;
import dev.cloche.internal.call.ValidJob;
import dev.cloche.spi.Container;
import dev.cloche.spi.JobFiles;
import dev.cloche.spi.Language;
import dev.cloche.spi.Launcher;
import dev.cloche.spi.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job that has passed every check for a container. */
record ContainerJob(
    JobSpec spec, Program program, @Nullable Launcher launcher, Map<String, byte[]> files) {
  private static final String WORK = "/work";

  static ContainerJob of(JobSpec spec, Engine engine) {
    if (spec.asksForFuel) {
      throw new InvalidJobException("limits.fuel", "cannot be counted in a container");
    }
    if (spec.seed != null) {
      throw new InvalidJobException("seed", "cannot make a container reproducible");
    }
    Launcher launcher = null;
    if (!ContainerTier.isShell(spec)) {
      if (!(engine.language(spec.language) instanceof Language.Interpreted language)) {
        throw new InvalidJobException("language", spec.language + " runs only in an isolate");
      }
      launcher = language.launcher();
    } else if (spec.scriptPath != null) {
      throw new InvalidJobException(
          "language", "shell takes no script's path; run the file from the job's code");
    }
    return new ContainerJob(spec, ValidJob.textProgramOf(spec), launcher, filesOf(spec));
  }

  Container.Task task(Container.Watcher watcher) {
    List<String> bindings =
        spec.bindings.functionNames().stream()
            .map(name -> name.replaceFirst("\\..*", ""))
            .filter(name -> !name.equals(Outbound.FETCH))
            .distinct()
            .toList();
    return new Container.Task(
        program,
        launcher,
        spec.args,
        spec.env,
        spec.stdin.get(),
        files,
        bindings,
        spec.limits,
        watcher);
  }

  /** A container gets a copy of each granted folder's regular files, since it mounts nothing. */
  private static Map<String, byte[]> filesOf(JobSpec spec) {
    SortedMap<String, byte[]> files = new TreeMap<>();
    spec.files.folders().forEach((place, folder) -> copy(folder, place, files, spec.limits));
    files.putAll(spec.files.contents());
    GuestPaths.check(new JobFiles(files, Collections.emptySortedMap()), spec.limits);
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
