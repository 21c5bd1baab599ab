package dev.cloche.internal.call;

import dev.cloche.Interceptor;
import dev.cloche.Limits;
import dev.cloche.Need;
import dev.cloche.internal.binding.Bindings;
import dev.cloche.spi.JobFiles;
import dev.cloche.spi.Program;
import dev.cloche.spi.wasm.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The fields of a {@link dev.cloche.Job}, which changes them only on a copy that it is making. */
public final class JobSpec implements Cloneable {

  public final String language;
  public String code;
  public byte @Nullable [] module;
  public @Nullable String function;
  public @Nullable String scriptPath;
  public @Nullable Object input;
  public JobFiles files = JobFiles.NONE;
  public Supplier<InputStream> stdin = JobSpec::noStdin;
  public List<String> args = List.of();
  public Map<String, String> env = Map.of();
  public String tenant = "default";
  public boolean namesTenant;
  public @Nullable String user;
  public Limits limits = Limits.defaults();
  public @Nullable Long seed;
  public Bindings bindings = Bindings.NONE;
  public List<Interceptor> interceptors = List.of();
  public Map<String, Object> attributes = Map.of();

  public Set<Need> needs = Set.of();
  public @Nullable String environment;
  public boolean mayFallBack = true;

  /** Whether the job itself set a limit on fuel, and not its tenant's ceiling. */
  public boolean asksForFuel;

  public boolean isStdinAStream;

  /** The session, prepared program or workspace that the call belongs to. */
  public @Nullable String parentId;

  /** What is done in a workspace. */
  public @Nullable String action;

  public Program.Mode mode = Program.Mode.RUN;
  public @Nullable Continuity continuity;
  public @Nullable Batch batch;

  public @Nullable OutputListener stdoutListener;
  public @Nullable OutputListener stderrListener;

  /** Takes the state that the program leaves, for a preloaded image. */
  @Nullable Consumer<Snapshot> snapshotListener;

  /** A job with every default. */
  public JobSpec(String language, String code) {
    this.language = language;
    this.code = code;
  }

  /** A copy with the same owner, grants and limits, and nothing to run or to read. */
  public JobSpec withoutProgram() {
    JobSpec copy = copy();
    copy.code = "";
    copy.input = null;
    copy.files = JobFiles.NONE;
    copy.stdin = JobSpec::noStdin;
    copy.isStdinAStream = false;
    return copy;
  }

  private static InputStream noStdin() {
    return new ByteArrayInputStream(new byte[0]);
  }

  @Nullable SavedState startingState() {
    return continuity == null ? null : continuity.start();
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
