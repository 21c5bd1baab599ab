package dev.cloche.internal.startup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.support.Digests;
import dev.cloche.spi.support.Pack;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Keeps what was prepared for libraries in a folder, a file for each key. A file is complete before
 * it has its name and is never changed, so processes can share the folder, and can crash.
 */
public final class LibraryCache {
  private static final System.Logger LOG = System.getLogger(LibraryCache.class.getName());
  private static final Duration KEPT_UNUSED = Duration.ofDays(30);
  private static final Duration KEPT_PARTIAL = Duration.ofDays(1);
  private static final Pattern OWN_FILE =
      Pattern.compile("\\p{XDigit}{64}(\\.pack|-\\d+\\.partial)");

  private final Path folder;
  private final Map<String, Pack> opened = new HashMap<>();

  /** Takes a folder that need not exist yet. */
  public LibraryCache(Path folder) {
    this.folder = folder;
  }

  /** The user's own place for caches. */
  public static Path defaultFolder() {
    String home = System.getenv("XDG_CACHE_HOME");
    return (home == null || home.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".cache")
            : Path.of(home))
        .resolve("cloche");
  }

  /**
   * Returns what is kept under a key, which names every input of {@code work}, or else does that.
   */
  public synchronized Pack get(String key, String subject, Supplier<Map<String, byte[]>> work) {
    return opened.computeIfAbsent(
        Digests.sha256(key.getBytes(UTF_8)),
        name ->
            recall(name)
                .orElseGet(
                    () -> {
                      LOG.log(
                          Level.INFO,
                          "Preparing {0}. Later starts find it in {1}.",
                          subject,
                          folder);
                      return keep(name, Pack.write(work.get()));
                    }));
  }

  private Optional<Pack> recall(String name) {
    Path file = folder.resolve(name + ".pack");
    try (var channel = FileChannel.open(file)) {
      checkPrivate();
      Optional<Pack> pack =
          Pack.read(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
      // This fails on a read-only disk, where nothing is removed either.
      boolean unused = file.toFile().setLastModified(System.currentTimeMillis());
      return pack;
    } catch (IOException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** What cannot be kept on disk stays in the heap. */
  private Pack keep(String name, ByteBuffer pack) {
    try {
      write(name, pack);
      removeUnused();
    } catch (IOException e) {
      LOG.log(Level.WARNING, "Cannot keep prepared libraries in {0}: {1}", folder, e.toString());
    }
    return recall(name).or(() -> Pack.read(pack)).orElseThrow();
  }

  private void write(String name, ByteBuffer pack) throws IOException {
    if (isPosix()) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectories(folder);
    }
    checkPrivate();
    Path partial = Files.createTempFile(folder, name + "-", ".partial");
    try {
      // No flush to the disk is needed: the checksum shows what a power cut has damaged.
      try (var out = Channels.newChannel(Files.newOutputStream(partial))) {
        out.write(pack.duplicate());
      }
      Files.move(partial, folder.resolve(name + ".pack"), StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** The files hold classes that the JVM runs as they are. */
  private void checkPrivate() throws IOException {
    if (!isPosix()) {
      return;
    }
    Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(folder);
    if (permissions.contains(PosixFilePermission.OTHERS_WRITE)
        || permissions.contains(PosixFilePermission.GROUP_WRITE)) {
      throw new IOException("other users can write to the folder");
    }
    // A user that has no name owns what it alone can write to.
    String owner = Files.getOwner(folder).getName();
    boolean isOurs =
        ProcessHandle.current()
            .info()
            .user()
            .map(owner::equals)
            .orElseGet(() -> Files.isWritable(folder));
    if (!isOurs && !owner.equals("root")) {
      throw new IOException("the folder is " + owner + "'s");
    }
  }

  private boolean isPosix() {
    return folder.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private void removeUnused() throws IOException {
    try (var files =
        Files.newDirectoryStream(
            folder, file -> OWN_FILE.matcher(String.valueOf(file.getFileName())).matches())) {
      for (Path file : files) {
        Duration kept = file.toString().endsWith(".pack") ? KEPT_UNUSED : KEPT_PARTIAL;
        if (Files.getLastModifiedTime(file).toInstant().plus(kept).isBefore(Instant.now())) {
          Files.deleteIfExists(file);
        }
      }
    }
  }
}
