package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.ContainerException;
import dev.cloche.GuestError;
import dev.cloche.containers.spi.Confinement;
import dev.cloche.spi.call.ErrorReport;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.container.Task;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.jspecify.annotations.Nullable;

/** What collect.sh finds of a task. The guest may have forged any of it. */
final class Harvest {
  private static final String WORK = Confinement.WORK.substring(1) + "/";
  private static final Pattern FACTS = Pattern.compile("(\\d{1,18}) (\\d)");

  /** What headers, long names and padding may take before the next file's bytes. */
  private static final int MAX_HEADER_BYTES = 64 * 1024;

  private final Task task;
  private final String out;
  private final Map<String, byte[]> files = new HashMap<>();
  private long fileBytes;
  private Value value = Value.NULL;
  private @Nullable GuestError error;
  private boolean isComplete;
  private boolean wasStopped;
  private boolean isDiskFull;
  private long peakMemoryBytes;

  Harvest(Task task, String folder) {
    this.task = task;
    out = folder.substring(1) + "/out/";
  }

  void read(InputStream archive) {
    var metered = new Allowance(archive);
    try {
      var tar = new TarArchiveInputStream(metered, UTF_8.name());
      int entries = 0;
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (++entries > JobFiles.MAX_ENTRIES) {
          throw Halt.tooManyFiles();
        }
        metered.left = Long.MAX_VALUE;
        take(entry, tar);
        metered.left = MAX_HEADER_BYTES;
      }
    } catch (IOException e) {
      throw new ContainerException(
          ContainerException.Reason.REFUSED,
          "The job's results cannot be collected: they are cut short or malformed.");
    }
  }

  /** Takes the script's standard error, once all of the working directory has been read. */
  void complete(String facts) {
    Matcher numbers = FACTS.matcher(facts);
    isComplete = numbers.matches();
    if (isComplete) {
      peakMemoryBytes = Long.parseLong(numbers.group(1));
      isDiskFull = !numbers.group(2).equals("0");
    }
  }

  Value value() {
    return value;
  }

  @Nullable GuestError error() {
    return error;
  }

  /** Whether some JVM has stopped a process that several may follow. */
  boolean wasStopped() {
    return wasStopped;
  }

  boolean isDiskFull() {
    return isDiskFull;
  }

  long peakMemoryBytes() {
    return peakMemoryBytes;
  }

  Map<String, byte @Nullable []> changes() {
    Map<String, byte @Nullable []> changes = new TreeMap<>();
    if (isComplete) {
      task.files().keySet().forEach(path -> changes.put(path, null));
      changes.putAll(files);
      files.forEach(
          (path, bytes) -> {
            if (Arrays.equals(bytes, task.files().get(path))) {
              changes.remove(path);
            }
          });
    }
    return changes;
  }

  private void take(TarArchiveEntry entry, InputStream contents) throws IOException {
    String name = entry.getName();
    if (name.equals(out + "value")) {
      Value.checkLength(entry.getRealSize(), task.limits());
      value = Value.parse(new String(bytesOf(entry, contents), UTF_8));
    } else if (name.equals(out + "error")) {
      Value.checkLength(entry.getRealSize(), ErrorReport.BOUND);
      error = ErrorReport.read(Value.parse(new String(bytesOf(entry, contents), UTF_8)));
    } else if (name.equals(out + "displays")) {
      if (entry.getRealSize() > task.limits().valueBytes()) {
        throw Halt.displayedTooMuch(task.limits().valueBytes());
      }
      new String(bytesOf(entry, contents), UTF_8)
          .lines()
          .map(Value::parse)
          .forEach(task.watcher()::display);
    } else if (name.equals(out + "stopped")) {
      wasStopped = true;
    } else if (name.startsWith(WORK) && entry.isLink()) {
      byte[] same = files.get(entry.getLinkName().replaceFirst("^" + WORK, ""));
      if (same != null) {
        count(same.length);
        files.put(pathOf(name), same);
      }
    } else if (name.startsWith(WORK)
        && entry.getLinkFlag() == TarArchiveEntry.LF_NORMAL
        && !entry.isDirectory()) {
      count(entry.getRealSize());
      files.put(pathOf(name), bytesOf(entry, contents));
    }
  }

  private void count(long bytes) {
    if (bytes < 0 || bytes > task.limits().fileBytes() - fileBytes) {
      throw Halt.tooManyFileBytes(task.limits().fileBytes());
    }
    fileBytes += bytes;
  }

  private byte[] bytesOf(TarArchiveEntry entry, InputStream contents) throws IOException {
    task.watcher().reserveHeap(2 * entry.getRealSize());
    return contents.readNBytes((int) entry.getRealSize());
  }

  /** Callers write these paths to their own disks. */
  private static String pathOf(String name) throws IOException {
    String path = name.substring(WORK.length());
    if (Stream.of(path.split("/", -1)).anyMatch(Set.of("", ".", "..")::contains)) {
      throw new IOException("not a clean path");
    }
    return path;
  }

  /** The tar reader would otherwise hold a name or a header of any length. */
  private static final class Allowance extends FilterInputStream {
    long left = MAX_HEADER_BYTES;

    Allowance(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] target, int from, int length) throws IOException {
      int count = super.read(target, from, length);
      left -= count;
      if (left < 0) {
        throw new IOException("too much besides files");
      }
      return count;
    }
  }
}
