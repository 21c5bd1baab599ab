package dev.cloche.spi.wasm;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The side modules of one instance, by number. Each one's globals are shared until written. */
final class Links {
  private static final int LINK_BYTES = 64;
  private static final long[][] NO_GLOBALS = {};
  private static final Code[] NO_CODE = {};
  private static final Link[] NO_LINKS = {};

  long[][] globals = NO_GLOBALS;
  @Nullable Code[] code = NO_CODE;
  private @Nullable Link[] byNumber = NO_LINKS;

  /** In the order of their linking. A link's globals are stale once they have been written. */
  private List<Link> all = List.of();

  private boolean isWritten;
  private long bytes;

  static long bytesOf(List<Link> links) {
    long bytes = 0;
    for (Link link : links) {
      bytes += bytesOf(link);
    }
    return bytes;
  }

  static long bytesOf(Link link) {
    return LINK_BYTES + (long) Long.BYTES * link.globals().length;
  }

  long bytes() {
    return bytes;
  }

  List<Link> all() {
    return all;
  }

  @Nullable Link find(int number) {
    return number < byNumber.length ? byNumber[number] : null;
  }

  void add(Link link) {
    restore(Stream.concat(share().stream(), Stream.of(link)).toList());
  }

  /** Whether a module's globals are still those that other instances may have. */
  @SuppressWarnings("ReferenceEquality")
  boolean isShared(int number) {
    return globals[number] == requireNonNull(byNumber[number]).globals();
  }

  void unshare(int number) {
    globals[number] = globals[number].clone();
    isWritten = true;
  }

  /** Returns the links as they are now, and leaves those arrays alone from here on. */
  List<Link> share() {
    if (isWritten) {
      restore(
          all.stream()
              .map(
                  link ->
                      isShared(link.module().number())
                          ? link
                          : new Link(
                              link.module(), link.memoryBase(), globals[link.module().number()]))
              .toList());
    }
    return all;
  }

  @SuppressWarnings("ReferenceEquality") // Most calls link nothing, and have nothing to undo.
  void restore(List<Link> shared) {
    if (shared == all && !isWritten) {
      return;
    }
    int count = 1 + shared.stream().mapToInt(link -> link.module().number()).max().orElse(0);
    byNumber = new Link[count];
    globals = new long[count][];
    code = new Code[count];
    for (Link link : shared) {
      byNumber[link.module().number()] = link;
      globals[link.module().number()] = link.globals();
      code[link.module().number()] = link.module().image().calls.code;
    }
    all = shared;
    isWritten = false;
    bytes = bytesOf(shared);
  }
}
