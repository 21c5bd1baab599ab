package dev.cloche.agents;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.cloche.Binding;
import dev.cloche.Declarations;
import dev.cloche.GuestError;
import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import dev.cloche.SessionBusyException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The tool with which a model runs a program. The agent's other tools become functions of the
 * global {@code tools}, so that one program does the work of many tool calls. Immutable.
 *
 * <p>{@code cloche-spring-ai} and {@code cloche-langchain4j} present it to their frameworks. For
 * another, offer the model {@link #NAME}, {@link #description} and {@link #INPUT_SCHEMA}, and
 * answer with {@link #call}.
 */
@CheckReturnValue
public final class CodeTool {
  /** What the model calls it. */
  public static final String NAME = "run_code";

  /** The JSON Schema of its arguments. */
  public static final String INPUT_SCHEMA =
      """
      {"type": "object", "properties": {"code": {"type": "string", "description": "The program"}}, "required": ["code"]}""";

  /** More would crowd a model's context, and is rarely what it meant to ask for. */
  private static final int MAX_FIELD_CHARS = 20_000;

  private final Sandbox sandbox;
  private final String language;
  private final @Nullable Session session;
  private final UnaryOperator<Job> settings;

  private CodeTool(
      Sandbox sandbox, String language, @Nullable Session session, UnaryOperator<Job> settings) {
    this.sandbox = requireNonNull(sandbox, "sandbox");
    this.language = language;
    this.session = session;
    this.settings = settings;
  }

  /** Runs each Python program in a fresh isolate. */
  public static CodeTool python(Sandbox sandbox) {
    return new CodeTool(sandbox, "python", null, job -> job);
  }

  /** Runs each TypeScript or JavaScript program in a fresh isolate. */
  public static CodeTool typescript(Sandbox sandbox) {
    return new CodeTool(sandbox, "typescript", null, job -> job);
  }

  /**
   * Runs programs in one of a sandbox's sessions, so that variables last through a conversation.
   */
  public static CodeTool inSession(Sandbox sandbox, Session session) {
    return new CodeTool(sandbox, session.language(), session, job -> job);
  }

  /**
   * Returns this with a change to every job, such as its tenant, limits, files or further bindings.
   */
  public CodeTool with(UnaryOperator<Job> change) {
    requireNonNull(change, "change");
    return new CodeTool(sandbox, language, session, job -> change.apply(settings.apply(job)));
  }

  /**
   * What the model is told, with the declarations of these tools and of any other bindings.
   *
   * @throws IllegalArgumentException if two tools would have one name
   */
  public String description(List<AgentTool> tools) {
    Declarations declarations = sandbox.declarations(jobOf("", tools));
    boolean isPython = language.equals("python");
    return """
        Runs a %s program in a sandbox, and returns its last expression, what it printed, and any error. \
        %s Prefer one program that does all the steps, and returns only what is needed. \
        %s It has no network, and can use:

        %s"""
        .formatted(
            isPython ? "Python" : language.equals("typescript") ? "TypeScript" : "JavaScript",
            session == null
                ? "Nothing lasts between programs."
                : "Variables and files last between programs.",
            isPython ? "Pass a tool's arguments by keyword." : "Await each tool's answer.",
            isPython ? declarations.python() : declarations.typescript());
  }

  /**
   * Runs the program in the model's arguments. A failure is an answer too, since it says what to
   * change.
   */
  public String call(String jsonArguments, List<AgentTool> tools) {
    if (!(AgentTool.jsonOrText(jsonArguments) instanceof Map<?, ?> arguments
        && arguments.get("code") instanceof String code)) {
      return "error: The arguments must be an object with the string `code`.";
    }
    try {
      Job job = jobOf(code, tools);
      return textOf(session == null ? sandbox.run(job) : session.run(job));
    } catch (InvalidJobException | SessionBusyException e) {
      return "error: " + e.getMessage();
    }
  }

  private Job jobOf(String code, List<AgentTool> tools) {
    Map<String, Binding> functions = new TreeMap<>();
    for (AgentTool tool : tools) {
      if (functions.put(tool.functionName(), tool.binding()) != null) {
        throw new IllegalArgumentException("two tools are named " + tool.functionName());
      }
    }
    Job job = Job.of(language, code);
    return settings.apply(functions.isEmpty() ? job : job.bind("tools", Binding.group(functions)));
  }

  private static String textOf(Result result) {
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put("stdout", result.stdout());
    fields.put("stderr", result.stderr());
    fields.put(
        "displayed",
        result.outputs().stream()
            .flatMap(output -> output.text("text/plain").stream())
            .collect(Collectors.joining("\n")));
    fields.put("files", String.join(", ", result.files().keySet()));
    if (result.isOk()) {
      fields.put("value", result.valueJson());
    } else {
      fields.put(
          "error",
          result.error().map(GuestError::toString).orElse("The call is " + result.status() + "."));
      fields.put(
          "calls made before it",
          result.calls().stream()
              .map(call -> call.name() + " " + call.outcome())
              .collect(Collectors.joining(", ")));
    }
    return fields.entrySet().stream()
        .filter(field -> !field.getValue().isEmpty())
        .map(field -> field.getKey() + ": " + shortened(field.getValue().stripTrailing()))
        .collect(Collectors.joining("\n"));
  }

  private static String shortened(String text) {
    return text.length() <= MAX_FIELD_CHARS
        ? text
        : text.substring(0, text.offsetByCodePoints(MAX_FIELD_CHARS + 1, -1))
            + "… (cut short; ask for less)";
  }
}
