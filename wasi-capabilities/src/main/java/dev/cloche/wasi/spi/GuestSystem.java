package dev.cloche.wasi.spi;

import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.SystemState;
import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.support.StateWriter;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One call's descriptors and files. The file system is built only if the guest touches it. */
public final class GuestSystem implements SystemState {
  /** A saved system's own objects. */
  private static final int OVERHEAD_BYTES = 512;

  private final FileTree libraries;
  private final Quota quota;
  private final Descriptors descriptors;
  private @Nullable FileSystem files;

  private GuestSystem(Host host, FileTree libraries) {
    this.libraries = libraries;
    quota = new Quota(host);
    descriptors = new Descriptors(quota);
  }

  /** Copies a system for a call or, with no host, to be kept between calls. */
  private GuestSystem(GuestSystem original, @Nullable Host host) {
    libraries = original.libraries;
    quota = original.quota.continuedBy(host);
    var nodes = new NodeCopier(quota);
    files = original.files == null ? null : new FileSystem(original.files, quota, nodes);
    descriptors = new Descriptors(original.descriptors, quota, nodes);
  }

  private GuestSystem(StateReader in, FileTree libraries) {
    this.libraries = libraries;
    quota = new Quota(in);
    var nodes = new NodeReader(in, libraries);
    files = in.flag() ? new FileSystem(nodes, quota) : null;
    descriptors = new Descriptors(in, nodes, quota);
  }

  /** Reads what {@link Saved#write} wrote. */
  public static Saved read(StateReader in, FileTree libraries) {
    return new GuestSystem(in, libraries).save();
  }

  /** Returns a call's system, making it on first use. */
  public static GuestSystem of(Host host, FileTree libraries) {
    return (GuestSystem) host.system(() -> new GuestSystem(host, libraries));
  }

  /** The open files. */
  public Descriptors descriptors() {
    // Files that an earlier call left open can be written to without any path.
    if (files != null) {
      files.beginCall();
    }
    return descriptors;
  }

  /** The file system. */
  public FileSystem files() {
    if (files == null) {
      files = new FileSystem(quota, libraries);
    }
    files.beginCall();
    return files;
  }

  @Override
  public Map<String, byte @Nullable []> changedFiles() {
    return files == null ? Map.of() : files.changes();
  }

  @Override
  public Saved save() {
    return new SavedSystem(new GuestSystem(this, null));
  }

  @Override
  public void close() {
    quota.close();
  }

  private record SavedSystem(GuestSystem frozen) implements Saved {
    @Override
    public long heapBytes() {
      return OVERHEAD_BYTES + frozen.quota.heapBytes();
    }

    @Override
    public void write(StateWriter out) {
      frozen.quota.write(out);
      var nodes = new NodeWriter(out);
      out.flag(frozen.files != null);
      if (frozen.files != null) {
        frozen.files.write(nodes);
      }
      frozen.descriptors.write(out, nodes);
    }

    @Override
    public SystemState restore(Host host) {
      var copy = new GuestSystem(frozen, host);
      host.reserveHeap(copy.quota.heapBytes());
      return copy;
    }
  }
}
