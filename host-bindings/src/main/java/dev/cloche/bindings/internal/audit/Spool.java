package dev.cloche.bindings.internal.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows on their way to the database, as lines in numbered files. A line has reached the operating
 * system when {@link #append} returns, so it outlives the process. Writers may share a folder.
 */
public final class Spool implements Closeable {
  private static final String SUFFIX = ".records";
  private static final long FILE_BYTES = 1 << 20;

  /** A file that takes no more rows. Files are numbered in the order that they are to be sent. */
  record Batch(long number, Path file) {
    /** A last line with no end was cut short by a crash or a full disk. */
    List<Row> rows() throws IOException {
      String text = new String(Files.readAllBytes(file), UTF_8);
      return text.substring(0, text.lastIndexOf('\n') + 1)
          .lines()
          .flatMap(line -> Row.parse(line).stream())
          .toList();
    }
  }

  private final Path folder;
  private final Claim claim;
  private final Deque<Batch> batches = new ArrayDeque<>();

  // Not a channel, which an interrupted caller would close for everyone.
  private @Nullable FileOutputStream newest;
  private long newestBytes;
  private long lastNumber;
  private boolean isClosed;
  private volatile long bytes;
  private volatile boolean isBroken;

  /** Records hold code, so a new folder is its owner's alone, and another user's is refused. */
  public Spool(Path folder) throws IOException {
    this.folder = folder;
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectories(folder);
    }
    claim = Claim.ofNewName(folder);
    if (!Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(claim.file))) {
      claim.delete();
      throw new IOException(folder + " belongs to another user");
    }
  }

  /** What it holds. */
  public long bytes() {
    return bytes;
  }

  /** Whether the disk refused the last write. */
  public boolean isBroken() {
    return isBroken;
  }

  /** Returns the number of the batch that the line is in. */
  synchronized long append(String line) throws IOException {
    if (isClosed) {
      throw new IOException("the audit log is closed");
    }
    byte[] encoded = (line + "\n").getBytes(UTF_8);
    try {
      FileOutputStream out = newest != null ? newest : startBatch();
      out.write(encoded);
      isBroken = false;
    } catch (IOException e) {
      isBroken = true;
      seal();
      recount();
      throw e;
    }
    newestBytes += encoded.length;
    count(encoded.length);
    if (newestBytes >= FILE_BYTES) {
      seal();
    }
    return lastNumber;
  }

  synchronized long lastNumber() {
    return lastNumber;
  }

  synchronized Optional<Batch> oldest() throws IOException {
    if (batches.size() == 1) {
      seal();
    }
    return Optional.ofNullable(batches.peek());
  }

  /** Forgets the oldest batch, which has been sent. */
  synchronized void removeOldest() throws IOException {
    Path file = batches.remove().file();
    count(-file.toFile().length());
    Files.deleteIfExists(file);
  }

  /** Takes over the records of writers that have died. */
  void adoptOrphans() throws IOException {
    for (Claim dead : Claim.abandonedIn(folder)) {
      try (dead;
          Stream<Path> files = Files.list(folder)) {
        for (Path file :
            files
                .filter(one -> one.getFileName().toString().startsWith(dead.name + "-"))
                .sorted()
                .toList()) {
          adopt(file);
        }
        dead.delete();
      }
    }
  }

  /** What has not been sent stays for the next writer. */
  @Override
  public synchronized void close() throws IOException {
    isClosed = true;
    try (claim) {
      seal();
      if (batches.isEmpty()) {
        claim.delete();
      }
    }
  }

  private synchronized void adopt(Path file) throws IOException {
    seal();
    Batch batch = nextBatch();
    Files.move(file, batch.file());
    add(batch);
    count(Files.size(batch.file()));
  }

  private FileOutputStream startBatch() throws IOException {
    Batch batch = nextBatch();
    newest = new FileOutputStream(batch.file().toFile());
    newestBytes = 0;
    add(batch);
    return newest;
  }

  private Batch nextBatch() {
    return new Batch(
        lastNumber + 1,
        folder.resolve(
            String.format(Locale.ROOT, "%s-%012d%s", claim.name, lastNumber + 1, SUFFIX)));
  }

  private void add(Batch batch) {
    batches.add(batch);
    lastNumber = batch.number();
  }

  private void seal() throws IOException {
    FileOutputStream out = newest;
    newest = null;
    if (out != null) {
      out.close();
    }
  }

  private synchronized void count(long change) {
    bytes = batches.isEmpty() ? 0 : bytes + change;
  }

  private void recount() {
    bytes = batches.stream().mapToLong(batch -> batch.file().toFile().length()).sum();
  }
}
