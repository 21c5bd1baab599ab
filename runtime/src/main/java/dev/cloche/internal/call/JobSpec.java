package dev.cloche.internal.call;

import dev.cloche.Interceptor;
import dev.cloche.Limits;
import dev.cloche.internal.binding.Bindings;
import dev.cloche.spi.JobFiles;
import dev.cloche.spi.wasm.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The fields of a {@link dev.cloche.Job}, which changes them only on a copy that it is making. */
public final class JobSpec implements Cloneable {
  public final String language;
  public final String code;
  public byte @Nullable [] module;
  public @Nullable String export;
  public @Nullable Object input;
  public JobFiles files = JobFiles.NONE;
  public Supplier<InputStream> stdin = () -> new ByteArrayInputStream(new byte[0]);
  public List<String> args = List.of();
  public Map<String, String> env = Map.of();
  public String tenant = "default";
  public @Nullable String user;
  public Limits limits = Limits.defaults();
  public @Nullable Long seed;
  public Bindings bindings = Bindings.NONE;
  public List<Interceptor> interceptors = List.of();
  public Map<String, Object> attributes = Map.of();

  /** Whether the program is only to be compiled. */
  boolean checkOnly;

  public @Nullable OutputListener stdoutListener;
  public @Nullable OutputListener stderrListener;

  /** Takes the state that the program leaves, for a preloaded image. */
  @Nullable Consumer<Snapshot> snapshotListener;

  /** A job with every default. */
  public JobSpec(String language, String code) {
    this.language = language;
    this.code = code;
  }

  /** A shallow copy. */
  public JobSpec copy() {
    try {
      return (JobSpec) clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
