package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.Workspace.Entry;
import dev.cloche.containers.spi.Confinement;
import dev.cloche.containers.spi.Quietly;
import dev.cloche.spi.container.ContainerFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A container's files, reached as the guest's own user, so that no link leads anywhere else. */
record WorkspaceFiles(Shells shells) implements ContainerFiles {
  private static final int MAX_LISTING_BYTES = 64 << 20;
  private static final Pattern ENTRY =
      Pattern.compile("(\\p{XDigit}{1,4}) (\\d{1,18}) \\./([^/]+)/\n");
  private static final Map<Integer, Entry.Type> TYPES =
      Map.of(0x8, Entry.Type.FILE, 0x4, Entry.Type.DIRECTORY, 0xA, Entry.Type.LINK);

  static String absolute(String path) {
    return path.startsWith("/") ? path : Confinement.WORK + "/" + path;
  }

  @Override
  public void read(String path, long maxBytes, OutputStream target) {
    copyOut("read", path, maxBytes, target);
  }

  @Override
  public void write(String path, byte[] contents) {
    errand("write", path)
        .run(
            command("write", path, UUID.randomUUID(), contents.length),
            new ByteArrayInputStream(contents));
  }

  @Override
  public void write(String path, InputStream contents) {
    receive(
        errand("write", path),
        path,
        contents,
        (name, length) -> command("commit", path, name, length));
  }

  @Override
  public List<Entry> list(String path) {
    var listing = new ByteArrayOutputStream();
    copyOut("list", path, MAX_LISTING_BYTES, listing);
    return ENTRY
        .matcher(listing.toString(UTF_8))
        .results()
        .map(
            entry ->
                new Entry(
                    entry.group(3),
                    TYPES.getOrDefault(
                        Integer.parseInt(entry.group(1), 16) >> 12, Entry.Type.OTHER),
                    Long.parseLong(entry.group(2))))
        .sorted(Comparator.comparing(Entry::name))
        .toList();
  }

  @Override
  public void delete(String path) {
    errand("delete", path).run(command("delete", path));
  }

  @Override
  public void move(String from, String to) {
    errand("move", from).run(command("move", from, absolute(to)));
  }

  @Override
  public void makeFolder(String path) {
    errand("make", path).run(command("make", path));
  }

  @Override
  public void pack(String folder, OutputStream target) {
    copyOut("pack", folder, Long.MAX_VALUE, target);
  }

  @Override
  public void unpack(String folder, InputStream archive) {
    String place = "/tmp/.cloche-archive";
    receive(
        errand("unpack into", folder),
        place,
        archive,
        (name, length) -> command("unpack", place, name, length, absolute(folder)));
  }

  /** Only the host knows whether a stream was whole, so it lands beside its place until told. */
  private void receive(
      Errand errand, String path, InputStream contents, BiFunction<UUID, Long, Command> whenWhole) {
    UUID name = UUID.randomUUID();
    var encoded = new EncodedInput(contents);
    try {
      errand.run(command("receive", path, name), encoded.open());
      errand.run(whenWhole.apply(name, encoded.wholeLength()));
    } catch (RuntimeException e) {
      Quietly.close(() -> errand.run(command("discard", path, name)));
      throw e;
    }
  }

  private void copyOut(String operation, String path, long maxBytes, OutputStream target) {
    errand(operation, path)
        .run(command(operation, path), InputStream.nullInputStream(), maxBytes, target);
  }

  private Errand errand(String verb, String path) {
    return new Errand(shells, verb + " " + path);
  }

  private static Command command(String operation, String path, Object... more) {
    return Script.FILES
        .with(operation, absolute(path))
        .and(Stream.of(more).map(String::valueOf).toList());
  }
}
