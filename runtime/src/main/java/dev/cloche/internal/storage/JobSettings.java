package dev.cloche.internal.storage;

import dev.cloche.Limits;
import dev.cloche.internal.binding.Capability;
import dev.cloche.internal.binding.HostFunction;
import dev.cloche.internal.job.Inputs;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.job.Stdin;
import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.support.StateWriter;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a job, for the calls that go on from it. Its bindings are Java objects, and may
 * hold secrets, so each call brings its own. Only the tools that the caller answers are kept.
 *
 * @param tools the JSON Schema of each, or empty text
 * @param stdin what the program has yet to read
 */
@SuppressWarnings("ArrayRecordComponent")
public record JobSettings(
    String language,
    Limits limits,
    List<String> args,
    Map<String, String> env,
    @Nullable Long seed,
    Map<String, String> tools,
    byte[] stdin) {
  public static JobSettings of(JobSpec job, byte[] stdin) {
    Inputs inputs = job.inputs();
    return new JobSettings(
        job.language(),
        job.limits(),
        inputs.args(),
        inputs.env(),
        inputs.seed(),
        job.grants().bindings().callersTools(),
        stdin);
  }

  /** A job that has no code and no owner yet. */
  public JobSpec toJob() {
    JobSpec job = JobSpec.of(language, "").with(limits);
    job = job.with(new Inputs(null, JobFiles.NONE, Stdin.of(stdin), args, env, seed));
    for (var tool : tools.entrySet()) {
      job =
          job.with(
              job.grants()
                  .withBinding(
                      tool.getKey(), Capability.of(HostFunction.callersTool(tool.getValue()))));
    }
    return job;
  }

  long heapBytes() {
    return stdin.length
        + Stream.of(args, env.keySet(), env.values(), tools.values())
            .flatMap(Collection::stream)
            .mapToLong(text -> 64 + 2L * text.length())
            .sum();
  }

  void write(StateWriter out) {
    out.text(language);
    LongStream.of(
            limits.timeout().toNanos(),
            limits.compute().toNanos(),
            limits.fuel(),
            limits.memoryBytes(),
            limits.outputBytes(),
            limits.valueBytes(),
            limits.hostCalls(),
            limits.fileBytes())
        .forEach(out::number);
    out.list(args, out::text);
    write(env, out);
    out.flag(seed != null);
    if (seed != null) {
      out.number(seed);
    }
    write(tools, out);
    out.bytes(stdin);
  }

  static JobSettings read(StateReader in) {
    return new JobSettings(
        in.text(),
        Limits.defaults()
            .timeout(Duration.ofNanos(in.number()))
            .compute(Duration.ofNanos(in.number()))
            .fuel(in.number())
            .memoryBytes(in.number())
            .outputBytes(in.number())
            .valueBytes(in.number())
            .hostCalls(in.number())
            .fileBytes(in.number()),
        in.list(Integer.MAX_VALUE, in::text),
        readMap(in),
        in.flag() ? in.number() : null,
        readMap(in),
        in.bytes(1 << 30));
  }

  private static void write(Map<String, String> map, StateWriter out) {
    out.list(
        map.entrySet(),
        entry -> {
          out.text(entry.getKey());
          out.text(entry.getValue());
        });
  }

  private static Map<String, String> readMap(StateReader in) {
    Map<String, String> map = new LinkedHashMap<>();
    in.list(Integer.MAX_VALUE, () -> Map.entry(in.text(), in.text()))
        .forEach(entry -> map.put(entry.getKey(), entry.getValue()));
    return map;
  }
}
