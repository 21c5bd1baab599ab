package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.GuestError;
import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.Result;
import dev.cloche.Status;
import dev.cloche.Tier;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.Problem;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Piston's protocol. As there, unknown fields are ignored. */
final class PistonRoutes {
  static final String PREFIX = "/api/v2/";

  private static final Set<String> BINARY_ENCODINGS = Set.of("base64", "hex");
  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(3);

  /** A language as Piston lists it. */
  private record Offer(String language, String version, String runtime, List<String> aliases) {}

  private static final List<Offer> OFFERS =
      List.of(
          new Offer(
              "javascript", "0.17.0", "quickjs-ng", List.of("js", "node-js", "node-javascript")),
          new Offer(
              "typescript",
              "0.17.0",
              "quickjs-ng",
              List.of("ts", "tsc", "node-ts", "typescript5", "ts5")),
          new Offer(
              "python",
              "3.14.2",
              "cpython",
              List.of("py", "py3", "python3", "python3.10", "python3.11", "python3.12")));

  private static final Map<String, String> LIMIT_FIELDS =
      Map.of(
          "limits.timeoutMs",
          "run_timeout",
          "limits.computeMs",
          "run_cpu_time",
          "limits.memoryBytes",
          "run_memory_limit");

  /** Both streams, in the order written. Only the guest's thread adds to it. */
  private static final class Interleaved {
    final StringBuilder text = new StringBuilder();
    boolean lastWasStderr;

    void add(String piece, boolean isStderr) {
      text.append(piece);
      lastWasStderr = isStderr;
    }
  }

  private PistonRoutes() {}

  static List<Route> all() {
    return List.of(
        Route.get(PREFIX + "runtimes", PistonRoutes::runtimes),
        Route.post(PREFIX + "execute", PistonRoutes::execute));
  }

  private static void runtimes(Request request) {
    request.answerJson(
        200,
        Json.plain(
            OFFERS.stream()
                .map(
                    offer ->
                        Json.object(
                            "language",
                            offer.language(),
                            "version",
                            offer.version(),
                            "aliases",
                            offer.aliases(),
                            "runtime",
                            offer.runtime()))
                .toList()));
  }

  private static void execute(Request request) {
    try {
      submit(request);
    } catch (InvalidJobException e) {
      String field = LIMIT_FIELDS.getOrDefault(e.field(), e.field());
      throw new Problem(400, String.valueOf(e.getMessage()).replace(e.field(), field));
    }
  }

  private static void submit(Request request) {
    Fields fields = Fields.parse(request.json());
    String name = fields.requiredText("language").toLowerCase(Locale.ROOT);
    Offer offer =
        OFFERS.stream()
            .filter(
                candidate ->
                    candidate.language().equals(name) || candidate.aliases().contains(name))
            .findAny()
            .orElseThrow(
                () ->
                    fields.fault("language", "is not a runtime here; see " + PREFIX + "runtimes"));
    String stdin = fields.text("stdin").orElse("");
    var output = new Interleaved();
    Job job =
        programOf(fields, offer)
            .stdin(stdin.endsWith("\n") ? stdin : stdin + "\n")
            .args(fields.texts("args"))
            .limits(limitsOf(fields, request.caller().tenant().quotas().ceilings()))
            .onStdout(text -> output.add(text, false))
            .onStderr(text -> output.add(text, true));
    request.whenEnded(
        request.caller().sandbox().submit(request.caller().grant(job)),
        result ->
            request.answerJson(
                200,
                Json.plain(
                    Json.object(
                        "language",
                        offer.language(),
                        "version",
                        offer.version(),
                        "run",
                        stageOf(result, output.text.toString(), output.lastWasStderr)))));
  }

  private static Job programOf(Fields fields, Offer offer) {
    Map<String, byte[]> files = new LinkedHashMap<>();
    Job job = null;
    List<Fields> given = fields.objects("files");
    for (int i = 0; i < given.size(); i++) {
      Fields file = given.get(i);
      String name = file.text("name").filter(text -> !text.isEmpty()).orElse("file" + i + ".code");
      String content = file.requiredText("content");
      String encoding = file.text("encoding").filter(BINARY_ENCODINGS::contains).orElse("utf8");
      if (job == null && encoding.equals("utf8")) {
        job = Job.of(offer.language(), content).asScript(name);
      }
      files.put(name, decode(file, content, encoding));
    }
    if (job == null) {
      throw fields.fault("files", "must have a UTF-8 file, which is the program");
    }
    return job.files(files);
  }

  private static byte[] decode(Fields file, String content, String encoding) {
    try {
      return switch (encoding) {
        // Node's decoder also takes the alphabet for URLs, whose two letters Java's would skip.
        case "base64" ->
            Base64.getMimeDecoder().decode(content.replace('-', '+').replace('_', '/'));
        case "hex" -> HexFormat.of().parseHex(content);
        default -> content.getBytes(UTF_8);
      };
    } catch (IllegalArgumentException e) {
      throw file.fault("content", "is not " + encoding);
    }
  }

  /** A limit of -1 or 0 is as if left out. */
  private static Limits limitsOf(Fields fields, Limits ceilings) {
    Function<String, Optional<Long>> given = name -> fields.whole(name).filter(limit -> limit > 0);
    Duration byDefault = Collections.min(List.of(DEFAULT_TIMEOUT, ceilings.timeout()));
    Limits limits =
        Limits.defaults()
            .timeout(given.apply("run_timeout").map(Duration::ofMillis).orElse(byDefault));
    limits =
        given.apply("run_cpu_time").map(Duration::ofMillis).map(limits::compute).orElse(limits);
    return limits.memoryBytes(given.apply("run_memory_limit").orElse(ceilings.memoryBytes()));
  }

  private static Map<String, @Nullable Object> stageOf(
      Result result, String output, boolean lastWasStderr) {
    if (result.status() == Status.OVERLOADED) {
      throw new Problem(429, result.error().orElseThrow().message());
    }
    GuestError error = result.error().orElse(null);
    if (error != null
        && error.limit() == Limit.TIMEOUT
        && result.tier() == Tier.ISOLATE
        && result.usage().memoryBytes() == 0) {
      throw new Problem(429, "The program's time ran out before its turn came. Try again.");
    }
    int code = result.exitCode().orElse(1) & 0xFF;
    String status =
        error == null || code == 0 ? null : statusOf(result, error.limit(), lastWasStderr);
    boolean isKilled = status != null && !status.equals("RE");
    boolean hasExited = error != null && error.name().equals("Exit") && error.stack() == null;
    String report = error == null || isKilled || hasExited ? "" : reportOf(error);
    return Json.object(
        "stdout",
        result.stdout(),
        "stderr",
        result.stderr() + report,
        "output",
        output + report,
        "code",
        isKilled ? null : (Object) code,
        "signal",
        isKilled ? "SIGKILL" : null,
        "message",
        error == null || status == null ? null : error.message(),
        "status",
        status,
        "cpu_time",
        result.usage().compute().toMillis(),
        "wall_time",
        result.usage().wall().toMillis(),
        "memory",
        result.usage().memoryBytes());
  }

  private static String statusOf(Result result, @Nullable Limit limit, boolean lastWasStderr) {
    if (result.status() == Status.INTERNAL_ERROR || result.status() == Status.CANCELLED) {
      return "XX";
    }
    if (limit == Limit.OUTPUT) {
      return lastWasStderr ? "EL" : "OL";
    }
    return limit == Limit.TIMEOUT || limit == Limit.COMPUTE || limit == Limit.FUEL ? "TO" : "RE";
  }

  /** What the language's own command would have printed. A traceback ends with its error. */
  private static String reportOf(GuestError error) {
    String stack = Objects.requireNonNullElse(error.stack(), "");
    String frames =
        stack.lines().filter(line -> line.startsWith("    at ")).collect(Collectors.joining("\n"));
    boolean isTraceback =
        !stack.isEmpty() && (frames.isEmpty() || !stack.stripTrailing().endsWith(frames));
    return (isTraceback ? stack : error.name() + ": " + error.message() + "\n" + frames)
            .stripTrailing()
        + "\n";
  }
}
