package dev.cloche.wasi.spi;

/** What a file is like. Permissions are kept, but not enforced. */
public record Stat(
    Kind kind,
    long inode,
    int links,
    long size,
    int permissions,
    long accessedNanos,
    long modifiedNanos) {
  /** The kinds of file, each with its code in WASI and its bits in a POSIX mode. */
  public enum Kind {
    /** Standard input, output and error. They are not terminals. */
    PIPE(0, 0010000),
    DEVICE(2, 0020000),
    DIRECTORY(3, 0040000),
    FILE(4, 0100000),
    LINK(7, 0120000);

    final int wasiCode;
    private final int modeBits;

    Kind(int wasiCode, int modeBits) {
      this.wasiCode = wasiCode;
      this.modeBits = modeBits;
    }
  }

  /** The kind and the permissions, as POSIX packs them. */
  public int mode() {
    return kind.modeBits | permissions;
  }
}
