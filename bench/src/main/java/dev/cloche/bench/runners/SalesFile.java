package dev.cloche.bench.runners;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The 30 MB table that the {@code csv} workloads summarise. */
public final class SalesFile {
  static final String NAME = "sales.csv";
  public static final Path FOLDER = Path.of("bench/target/data").toAbsolutePath();
  static final Path PATH = FOLDER.resolve(NAME);

  private static final int BYTES = 30_000_000;
  private static final List<String> REGIONS = List.of("north", "south", "east", "west");

  private SalesFile() {}

  /** Writes it, unless it is there. */
  public static void create() throws IOException {
    if (Files.exists(PATH)) {
      return;
    }
    Files.createDirectories(FOLDER);
    Files.writeString(PATH, table(BYTES));
  }

  /** The same table, at any size. */
  public static String table(int bytes) {
    var table = new StringBuilder("id,date,region,product,units,price,note\n");
    for (int i = 0; table.length() < bytes; i++) {
      table.append(
          String.format(
              Locale.ROOT,
              "%d,2026-%02d-%02d,%s,product %d,%d,%d.%02d,ordered through the web shop by customer %d\n",
              i,
              1 + i % 12,
              1 + i % 28,
              REGIONS.get(i % 4),
              i * 31 % 997,
              1 + i % 9,
              i * 13 % 500,
              i * 7 % 100,
              i * 17 % 10007));
    }
    return table.toString();
  }
}
