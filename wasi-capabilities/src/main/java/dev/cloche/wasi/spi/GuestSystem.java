package dev.cloche.wasi.spi;

import dev.cloche.spi.Host;
import dev.cloche.spi.SystemState;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One call's descriptors and files. The file system is built only if the guest touches it. */
public final class GuestSystem implements SystemState {
  private final Host host;
  private final FileTree libraries;
  private final Quota quota;
  private final Descriptors descriptors;
  private @Nullable FileSystem files;

  private GuestSystem(Host host, FileTree libraries) {
    this.host = host;
    this.libraries = libraries;
    quota = new Quota(host);
    descriptors = new Descriptors(host);
  }

  /** Returns a call's system, making it on first use. */
  public static GuestSystem of(Host host, FileTree libraries) {
    return (GuestSystem) host.system(() -> new GuestSystem(host, libraries));
  }

  /** The open files. */
  public Descriptors descriptors() {
    return descriptors;
  }

  /** The file system. */
  public FileSystem files() {
    if (files == null) {
      files = new FileSystem(host, quota, libraries);
    }
    return files;
  }

  @Override
  public Map<String, byte @Nullable []> changedFiles() {
    return files == null ? Map.of() : files.changes();
  }

  @Override
  public void close() {
    quota.close();
  }
}
