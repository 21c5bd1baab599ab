package dev.cloche;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.cloche.internal.job.Grants;
import dev.cloche.internal.job.GuestPaths;
import dev.cloche.internal.job.Inputs;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.job.Listeners;
import dev.cloche.internal.job.OutputListener;
import dev.cloche.internal.job.Placement;
import dev.cloche.internal.job.Source;
import dev.cloche.internal.job.Stdin;
import dev.cloche.internal.value.Mapping;
import dev.cloche.internal.value.ValueReader;
import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.support.ValueException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A program and all that it is given. Jobs are immutable: each method returns a changed copy, so a
 * job can be a template for others, and can run any number of times. A method that is given a bad
 * value throws {@link InvalidJobException}; what depends on the sandbox is checked on submission.
 *
 * <p>A program runs as people and models write it. Top-level {@code await} works, the last
 * expression is the value, and a Markdown fence around the whole program is ignored.
 */
@CheckReturnValue
public final class Job {
  final JobSpec spec;

  Job(JobSpec spec) {
    this.spec = spec;
  }

  /** Returns a job in a language that is named, in any case, as in {@link Sandbox#languages}. */
  public static Job of(String language, String code) {
    return new Job(JobSpec.of(requireNonNull(language, "language"), requireNonNull(code, "code")));
  }

  /** Returns a JavaScript job. */
  public static Job javascript(String code) {
    return of("javascript", code);
  }

  /** Returns a TypeScript job. Types are removed, not checked. */
  public static Job typescript(String code) {
    return of("typescript", code);
  }

  /** Returns a Python job. */
  public static Job python(String code) {
    return of("python", code);
  }

  /**
   * Returns a shell script, which runs in a container: in Bash if its image has that, else in sh.
   */
  public static Job shell(String script) {
    return of(Source.SHELL, script);
  }

  /**
   * Returns a job that runs a binary WebAssembly module as a WASI command, or for {@link #call}.
   */
  public static Job wasm(byte[] module) {
    JobSpec empty = JobSpec.of("wasm", "");
    return new Job(empty.with(empty.source().withModule(module.clone())));
  }

  /**
   * Calls one of a Wasm module's exported functions, in place of its {@code _start}. The value is
   * the function's result, or a list if it has several. The arguments replace the input.
   */
  public Job call(String export, Number... arguments) {
    return input(List.of(arguments)).with(spec.source().calling(requireNonNull(export, "export")));
  }

  /**
   * Runs source as its language's own command would run a file at this path in the working
   * directory. Imports start from that folder, tracebacks have that name, no function is called for
   * the program, and its value is null. This adds no file.
   */
  public Job asScript(String path) {
    return with(spec.source().asScript(GuestPaths.ofFile(path)));
  }

  /** Adds a text file to the working directory, where programs can also import it. */
  public Job file(String path, String text) {
    return files(Map.of(path, text.getBytes(UTF_8)));
  }

  /** Adds files to the working directory, by relative path with {@code /} between names. */
  public Job files(Map<String, byte[]> files) {
    return with(spec.inputs().files().withContents(GuestPaths.cleaned(files)));
  }

  /**
   * Grants a folder of the host. The guest gets a private view that it may write to; the host's
   * files never change, and no path or link leads out of the folder.
   *
   * @param guestPath where it appears: absolute, or in the working directory
   */
  public Job folder(Path hostFolder, String guestPath) {
    check(Files.isDirectory(hostFolder), "folders", "'" + hostFolder + "' is not a folder");

    try {
      return with(
          spec.inputs()
              .files()
              .withFolder(GuestPaths.ofFolder(guestPath), hostFolder.toRealPath()));
    } catch (IOException e) {
      throw new InvalidJobException("folders", "'" + hostFolder + "' cannot be read");
    }
  }

  /**
   * Sets the global {@code input} ({@code inputs} in Python), which is null by default. It may be
   * anything that Jackson can serialise, and is copied when the job is submitted.
   */
  public Job input(@Nullable Object value) {
    return with(spec.inputs().withValue(value));
  }

  /**
   * Sets the input from JSON text, in which {@code {"$bytes": base64}} is bytes.
   *
   * @throws InvalidJobException if the text is not one JSON value
   */
  public Job inputJson(String json) {
    try {
      return input(ValueReader.read(json));
    } catch (ValueException e) {
      throw new InvalidJobException("input", e.getMessage());
    }
  }

  /** Sets standard input, which is empty by default. */
  public Job stdin(String text) {
    return stdin(text.getBytes(UTF_8));
  }

  /** Sets standard input, which is empty by default. */
  public Job stdin(byte[] bytes) {
    return with(spec.inputs().withStdin(Stdin.of(bytes.clone())));
  }

  /**
   * Sets standard input to a stream, which is read only as the guest asks, and never closed. A read
   * that blocks is left to a daemon thread when the call ends.
   */
  public Job stdin(InputStream stream) {
    return with(spec.inputs().withStdin(Stdin.of(requireNonNull(stream, "stream"))));
  }

  /**
   * Says what the job needs that an isolate lacks. With any need it runs in a container, which its
   * tenant must be granted, and where fuel and a seed are refused. There are none by default.
   */
  public Job needs(Need... needs) {
    return with(spec.placement().withNeeds(Set.copyOf(List.of(needs))));
  }

  /** Runs the job in a container, of one of the images that the operator has named. */
  public Job containerImage(String name) {
    return with(spec.placement().withImage(requireNonNull(name, "name"), "containerImage"));
  }

  /** Another name for {@link #containerImage}. Environment variables are set with {@link #env}. */
  public Job environment(String name) {
    return with(spec.placement().withImage(requireNonNull(name, "name"), "environment"));
  }

  /**
   * Sets whether a job that tries to start a process may be run again in a container. That happens
   * only if its tenant is granted one and the first run had no effect. The default is true.
   */
  public Job fallback(boolean isAllowed) {
    return with(spec.placement().withFallback(isAllowed));
  }

  /** Sets the arguments that follow the program's name. There are none by default. */
  public Job args(List<String> args) {
    args.forEach(arg -> check(arg.indexOf('\0') < 0, "args", "must not contain NUL"));
    return with(spec.inputs().withArgs(List.copyOf(args)));
  }

  /** Adds an environment variable. None is inherited from the host. */
  public Job env(String name, String value) {
    return env(Map.of(name, value));
  }

  /** Adds environment variables. None is inherited from the host. */
  public Job env(Map<String, String> variables) {
    var env = new TreeMap<>(spec.inputs().env());
    variables.forEach(
        (name, value) -> {
          check(
              !name.isEmpty() && name.indexOf('=') < 0,
              "env",
              "has a name that is empty or contains '='");
          check(name.indexOf('\0') < 0 && value.indexOf('\0') < 0, "env", "must not contain NUL");
          env.put(name, value);
        });
    return with(spec.inputs().withEnv(Collections.unmodifiableMap(env)));
  }

  /** Sets the tenant, which has a fair share of the sandbox. The default is {@code "default"}. */
  public Job tenant(String tenant) {
    check(!tenant.isBlank(), "tenant", "must not be blank");
    return new Job(spec.with(spec.identity().withTenant(tenant)));
  }

  /** Returns the tenant. */
  public String tenant() {
    return spec.tenant();
  }

  /** Names the tenant's end user for whom the job runs. There is none by default. */
  public Job user(String user) {
    check(!user.isBlank(), "user", "must not be blank");
    return new Job(spec.with(spec.identity().withUser(user)));
  }

  /** Returns the end user, if there is one. */
  public Optional<String> user() {
    return Optional.ofNullable(spec.owner().user());
  }

  /**
   * Gives the program a capability as a global, in place of any of that name. In JavaScript its
   * functions return promises; in Python they are awaitable in an event loop, and block outside
   * one. The name {@code fetch} is for outbound HTTP, which each language's own functions then use.
   */
  public Job bind(String name, Binding binding) {
    return with(spec.grants().withBinding(name, binding.capability));
  }

  /** Wraps this job's host calls, inside the sandbox's interceptors and any added before. */
  public Job intercept(Interceptor interceptor) {
    return with(spec.grants().withInnermost(requireNonNull(interceptor, "interceptor")));
  }

  /** Attaches something for handlers and interceptors to read from their {@link CallContext}. */
  public Job attribute(String name, Object value) {
    return with(spec.grants().withAttribute(name, value));
  }

  /** Returns the job with none of its bindings. */
  public Job withoutBindings() {
    return new Job(spec.with(spec.grants().withoutBindings()));
  }

  /**
   * Returns the bindings as a program sees them, which is empty text if there are none. For a
   * sandbox with its own mapper, see {@link Sandbox#declarations}.
   */
  public Declarations declarations() {
    return spec.grants().bindings().declarations(Mapping.DEFAULT);
  }

  /** Returns the language as it was named. */
  public String language() {
    return spec.language();
  }

  /** Returns the code, which is empty for a module given as bytes. */
  public String code() {
    return spec.source().code();
  }

  /** Replaces all the limits. */
  public Job limits(Limits limits) {
    return new Job(spec.with(requireNonNull(limits, "limits")));
  }

  /** Returns the limits. */
  public Limits limits() {
    return spec.limits();
  }

  /** Sets {@link Limits#timeout(Duration)} alone. */
  public Job timeout(Duration timeout) {
    return limits(spec.limits().timeout(timeout));
  }

  /**
   * Makes randomness and clocks reproducible, and with them the fuel used. The clock then starts at
   * 2025-01-01T00:00Z and follows fuel and sleeps. Seeded random numbers are not secret.
   */
  public Job seed(long seed) {
    return with(spec.inputs().withSeed(seed));
  }

  /**
   * Streams standard output as it is written; the result has all of it too. The listener runs on
   * the guest's thread, so the call cannot end, or be ended, until it returns. If it throws, the
   * call ends with that exception.
   */
  public Job onStdout(Consumer<String> listener) {
    return with(spec.listeners().withStdout(OutputListener.ofText(listener)));
  }

  /** As {@link #onStdout}, for standard error. */
  public Job onStderr(Consumer<String> listener) {
    return with(spec.listeners().withStderr(OutputListener.ofText(listener)));
  }

  /**
   * As {@link #onStdout} and in its place, for the exact bytes. The stream is flushed, not closed.
   */
  public Job stdout(OutputStream stream) {
    return with(spec.listeners().withStdout(OutputListener.ofBytes(stream)));
  }

  /** As {@link #stdout(OutputStream)}, for standard error. */
  public Job stderr(OutputStream stream) {
    return with(spec.listeners().withStderr(OutputListener.ofBytes(stream)));
  }

  /**
   * Moves an isolate's working directory to a user's home, such as {@code /home/user}, for programs
   * that expect one. {@code /work} becomes a link to it. In a session the first move lasts.
   */
  public Job home(String path) {
    check(path.matches("/home/\\w[\\w-]{0,31}"), "home", "must be like /home/user");
    return with(spec.inputs().files().withHome(path));
  }

  private Job with(Source source) {
    return new Job(spec.with(source));
  }

  private Job with(Inputs inputs) {
    return new Job(spec.with(inputs));
  }

  private Job with(Grants grants) {
    return new Job(spec.with(grants));
  }

  private Job with(Placement placement) {
    return new Job(spec.with(placement));
  }

  private Job with(Listeners listeners) {
    return new Job(spec.with(listeners));
  }

  private Job with(JobFiles files) {
    return with(spec.inputs().withFiles(files));
  }

  private static void check(boolean holds, String field, String problem) {
    if (!holds) {
      throw new InvalidJobException(field, problem);
    }
  }
}
