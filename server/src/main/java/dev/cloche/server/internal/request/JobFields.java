package dev.cloche.server.internal.request;

import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Limits;
import dev.cloche.Need;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job's JSON form. */
public record JobFields(Fields fields) {
  /** Every field of a job. */
  public static final List<String> NAMES =
      List.of(
          "language",
          "code",
          "input",
          "stdin",
          "args",
          "env",
          "files",
          "user",
          "limits",
          "needs",
          "containerImage",
          "environment",
          "fallback",
          "seed",
          "export");

  private static final List<String> LIMITS =
      List.of(
          "timeoutMs",
          "computeMs",
          "fuel",
          "memoryBytes",
          "outputBytes",
          "valueBytes",
          "hostCalls",
          "fileBytes");

  /** Returns limits as the field {@code limits} would give them. No limit on fuel is no member. */
  public static Map<String, @Nullable Object> jsonOf(Limits limits) {
    Map<String, @Nullable Object> members =
        Json.object(
            "timeoutMs",
            limits.timeout().toMillis(),
            "computeMs",
            limits.compute().toMillis(),
            "fuel",
            limits.fuel(),
            "memoryBytes",
            limits.memoryBytes(),
            "outputBytes",
            limits.outputBytes(),
            "valueBytes",
            limits.valueBytes(),
            "hostCalls",
            limits.hostCalls(),
            "fileBytes",
            limits.fileBytes());
    members.remove("fuel", Long.MAX_VALUE);
    return members;
  }

  /** Returns the job, with no owner or grant yet. */
  public Job job() {
    return job(fields.requiredText("language"));
  }

  /** The same, in a language that need not be named. */
  public Job job(String defaultLanguage) {
    return applyTo(
        Job.of(fields.text("language").orElse(defaultLanguage), fields.requiredText("code")));
  }

  /** Applies the image that is chosen, under either of the field's names. */
  <T> T withImage(
      T unchanged, Function<String, T> containerImage, Function<String, T> environment) {
    Optional<String> image = fields.text("containerImage");
    Optional<String> sameByItsOtherName = fields.text("environment");
    if (image.isPresent() && sameByItsOtherName.isPresent()) {
      throw new InvalidJobException(
          "environment", "is another name for containerImage, so give only one");
    }
    return image
        .map(containerImage)
        .or(() -> sameByItsOtherName.map(environment))
        .orElse(unchanged);
  }

  /** Returns a job with every setting that is given, apart from its program and user. */
  public Job applyTo(Job start) {
    Job job =
        start.input(fields.any("input").orElse(null)).limits(limits(start.limits())).needs(needs());
    job = fields.bytes("stdin").map(job::stdin).orElse(job);
    job = fields.any("args").isPresent() ? job.args(fields.texts("args")) : job;
    job = withImage(job, job::containerImage, job::environment);
    job = fields.flag("fallback").map(job::fallback).orElse(job);
    job = fields.whole("seed").map(job::seed).orElse(job);
    Fields env = fields.object("env");
    Fields files = fields.object("files");
    if (!env.names().isEmpty()) {
      job = job.env(env.textsByName());
    }
    if (!files.names().isEmpty()) {
      job =
          job.files(
              files.names().stream()
                  .collect(
                      Collectors.toMap(
                          path -> path,
                          path ->
                              files
                                  .bytes(path)
                                  .orElseThrow(() -> files.fault(path, "must not be null")))));
    }
    return withExport(job);
  }

  private Job withExport(Job job) {
    Optional<String> export = fields.text("export");
    return export.isEmpty()
        ? job
        : job.call(export.get()).input(fields.list("input").orElse(List.of()));
  }

  private Limits limits(Limits start) {
    Fields given = fields.object("limits").allowOnly(LIMITS);
    Limits limits = given.millis("timeoutMs").map(start::timeout).orElse(start);
    limits = given.millis("computeMs").map(limits::compute).orElse(limits);
    limits = given.whole("fuel").map(limits::fuel).orElse(limits);
    limits = given.whole("memoryBytes").map(limits::memoryBytes).orElse(limits);
    limits = given.whole("outputBytes").map(limits::outputBytes).orElse(limits);
    limits = given.whole("valueBytes").map(limits::valueBytes).orElse(limits);
    limits = given.whole("hostCalls").map(limits::hostCalls).orElse(limits);
    return given.whole("fileBytes").map(limits::fileBytes).orElse(limits);
  }

  private Need[] needs() {
    return fields.texts("needs").stream()
        .map(
            name ->
                Stream.of(Need.values())
                    .filter(need -> need.toString().equals(name))
                    .findAny()
                    .orElseThrow(
                        () -> fields.fault("needs", "may have only " + List.of(Need.values()))))
        .toArray(Need[]::new);
  }
}
