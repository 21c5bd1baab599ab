package dev.cloche.wasi.spi;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A granted folder of the host, as a read-only layer. This is the only code that touches the host's
 * files for a guest.
 *
 * <p>Nothing leads out of the folder. It is asked for one plain name at a time, and never follows a
 * link: a link becomes one of the guest's own, whose target is looked up in the guest's tree.
 */
final class HostFolder implements Directory.Layer {
  private final Path root;
  private final Path folder;

  /** Takes the real path of the granted folder. */
  HostFolder(Path root) {
    this(root, root);
  }

  private HostFolder(Path root, Path folder) {
    this.root = root;
    this.folder = folder;
  }

  boolean isAt(Path path) {
    return folder.equals(path);
  }

  @Override
  public @Nullable Node load(String name) {
    try {
      Path path = folder.resolve(name);
      // On some systems a guest's one name could be a whole path.
      if (!folder.equals(path.getParent()) || !name.equals(String.valueOf(path.getFileName()))) {
        return null;
      }
      checkStillInside(folder);
      var attributes =
          Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      Node node = nodeFor(path, attributes);
      if (node != null) {
        node.modifiedNanos = attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS);
        node.accessedNanos = node.modifiedNanos;
      }
      return node;
    } catch (NoSuchFileException | InvalidPathException e) {
      return null;
    } catch (IOException e) {
      throw Errno.ACCES.failure();
    }
  }

  @Override
  public Iterable<String> names() {
    try {
      checkStillInside(folder);
      try (Stream<Path> entries = Files.list(folder)) {
        return entries.map(entry -> String.valueOf(entry.getFileName())).sorted().toList();
      }
    } catch (IOException | UncheckedIOException e) {
      throw Errno.ACCES.failure();
    }
  }

  /** Devices, pipes and sockets are left out. */
  private @Nullable Node nodeFor(Path path, BasicFileAttributes attributes) throws IOException {
    if (attributes.isSymbolicLink()) {
      return linkTo(Files.readSymbolicLink(path));
    }
    if (attributes.isDirectory()) {
      return new Directory(new HostFolder(root, path));
    }
    return attributes.isRegularFile()
        ? new RegularFile(new HostFile(path, attributes.size()))
        : null;
  }

  /** A link to somewhere else on the host is left out, since even its text is not the guest's. */
  private @Nullable Node linkTo(Path target) {
    Path destination = folder.resolve(target).normalize();
    if (!destination.startsWith(root)) {
      return null;
    }
    // As it was written, a target may name folders above the granted one.
    boolean staysInside =
        !target.isAbsolute()
            && !root.relativize(folder).resolve(target).normalize().startsWith("..");
    Path relative = staysInside ? target : folder.relativize(destination);
    String text = relative.toString().replace(folder.getFileSystem().getSeparator(), "/");
    return new Node.Link(text.isEmpty() ? "." : text);
  }

  /** Someone on the host may have put a link in a folder's place since it was loaded. */
  private void checkStillInside(Path path) throws IOException {
    if (!path.toRealPath().startsWith(root)) {
      throw new IOException("outside the granted folder");
    }
  }

  private final class HostFile implements RegularFile.Original {
    private final Path path;
    private final long size;

    HostFile(Path path, long size) {
      this.path = path;
      this.size = size;
    }

    @Override
    public long size() {
      return size;
    }

    /** Opens the file each time, so that a guest holds none of the host's descriptors. */
    @Override
    public void read(long position, ByteBuffer target) {
      try {
        checkStillInside(path);
        try (SeekableByteChannel file =
            Files.newByteChannel(path, StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS)) {
          copy(file.position(position), size - position, target);
        }
      } catch (IOException e) {
        throw Errno.IO.failure();
      }
    }

    /** In pieces, because the JDK keeps a native buffer as large as a thread's largest read. */
    private void copy(SeekableByteChannel file, long available, ByteBuffer target)
        throws IOException {
      long left = Math.min(available, target.remaining());
      for (int count = 1; left > 0 && count > 0; left -= count) {
        count =
            Math.max(0, file.read(target.slice(target.position(), (int) Math.min(left, 1 << 18))));
        target.position(target.position() + count);
      }
    }
  }
}
