package dev.cloche.bindings.internal.audit;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A writer's lock on its name in a spool's folder. The system frees it when the process dies, which
 * is how others know to take its records over.
 */
final class Claim implements Closeable {
  private static final String SUFFIX = ".lock";

  /** Opening and closing a lock's file a second time would free the lock. */
  private static final Set<String> HELD_HERE = ConcurrentHashMap.newKeySet();

  final String name;
  final Path file;
  private final FileChannel channel;

  private Claim(String name, Path file, FileChannel channel) {
    this.name = name;
    this.file = file;
    this.channel = channel;
  }

  static Claim ofNewName(Path folder) throws IOException {
    Optional<Claim> claim;
    do {
      // Another writer may take the file for a dead one's before it is locked.
      claim = tryTake(Files.createFile(folder.resolve(UUID.randomUUID() + SUFFIX)));
    } while (claim.isEmpty());
    return claim.get();
  }

  /** Takes the claims of writers that have died. */
  static List<Claim> abandonedIn(Path folder) throws IOException {
    List<Claim> claims = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
      for (Path file : files) {
        tryTake(file).ifPresent(claims::add);
      }
    }
    return claims;
  }

  /** Gives it up for good, once no record has its name. */
  void delete() throws IOException {
    try (this) {
      Files.deleteIfExists(file);
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
    HELD_HERE.remove(name);
  }

  private static Optional<Claim> tryTake(Path file) throws IOException {
    String name = file.getFileName().toString().replace(SUFFIX, "");
    if (!HELD_HERE.add(name)) {
      return Optional.empty();
    }
    try {
      var claim = new Claim(name, file, FileChannel.open(file, StandardOpenOption.WRITE));
      if (claim.channel.tryLock() != null && Files.exists(file)) {
        return Optional.of(claim);
      }
      claim.close();
    } catch (NoSuchFileException takenOver) {
      HELD_HERE.remove(name);
    }
    return Optional.empty();
  }
}
