package dev.cloche.server.internal.mcp;

import static java.util.Objects.requireNonNull;

import dev.cloche.Declarations;
import dev.cloche.Job;
import dev.cloche.Limits;
import dev.cloche.Need;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import dev.cloche.server.internal.config.Tenant;
import dev.cloche.server.internal.request.Caller;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.JobFields;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.Problem;
import dev.cloche.spi.store.Entry;
import dev.cloche.spi.support.Units;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** The tools that MCP offers one tenant, on either transport. */
record CodeTools(Sandbox sandbox, Tenant tenant) {
  /** How the server introduces itself. */
  static final String SERVER_NAME = "cloche";

  /** The release, if the jar's manifest has it. */
  static final String VERSION =
      Objects.requireNonNullElse(
          CodeTools.class.getPackage().getImplementationVersion(), "unreleased");

  private static final String NEW_SESSION = "new";

  /** The usual clients give up after a minute, and the model then learns nothing. */
  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(50);

  /** One tool. A refusal is a result too, since a model can act on that. */
  record Tool(McpSchema.Tool definition, BiFunction<Caller, Fields, Mono<CallToolResult>> handler) {
    /** Answers a call. */
    Mono<CallToolResult> call(Caller caller, McpSchema.CallToolRequest request) {
      Map<String, Object> arguments = Objects.requireNonNullElse(request.arguments(), Map.of());
      boolean usesStore =
          Entry.isId(String.valueOf(arguments.get("session")))
              || (caller.tenant().isDurableByDefault() && arguments.containsKey("session"))
              || Boolean.TRUE.equals(arguments.get("durable"));
      return Mono.defer(() -> handler.apply(caller, Fields.parse(Json.plain(arguments))))
          .subscribeOn(usesStore ? Schedulers.boundedElastic() : Schedulers.immediate())
          .onErrorResume(
              failure -> Problem.of(failure).isPresent(),
              failure ->
                  Mono.just(
                      CallToolResult.builder()
                          .addTextContent(Problem.of(failure).orElseThrow().getMessage())
                          .isError(true)
                          .build()));
    }
  }

  /** Returns them. */
  List<Tool> all() {
    var closing = Map.of("session", property("string", "Its id."));
    return List.of(
        new Tool(
            define("run_code", description(), runProperties(), List.of("language", "code")),
            CodeTools::run),
        new Tool(
            define(
                "close_session",
                "Ends a session of run_code, and frees its state.",
                closing,
                List.of("session")),
            CodeTools::close));
  }

  private static Mono<CallToolResult> run(Caller caller, Fields fields) {
    Job blank = Job.of(fields.requiredText("language"), fields.requiredText("code"));
    Job job =
        caller.grant(
            new JobFields(fields).applyTo(blank.timeout(defaultTimeoutOf(caller.tenant()))));
    Session session =
        fields
            .text("session")
            .map(id -> id.equals(NEW_SESSION) ? caller.openSession(fields) : caller.session(id))
            .orElse(null);
    boolean isNew = fields.text("session").filter(NEW_SESSION::equals).isPresent();
    // Without a result, the client never learns the new session's id.
    Runnable abandon = isNew ? requireNonNull(session)::close : () -> {};
    return Mono.fromFuture(
            () -> session == null ? caller.sandbox().submit(job) : session.submit(job))
        .doOnCancel(abandon)
        .doOnError(failure -> abandon.run())
        .map(
            result ->
                new ResultContent(result, session == null ? null : session.id()).toolResult());
  }

  private static Mono<CallToolResult> close(Caller caller, Fields fields) {
    caller.session(fields.requiredText("session")).close();
    return Mono.just(
        CallToolResult.builder().addTextContent("The session is closed.").isError(false).build());
  }

  private static Duration defaultTimeoutOf(Tenant tenant) {
    return Collections.min(List.of(DEFAULT_TIMEOUT, tenant.quotas().ceilings().timeout()));
  }

  private String description() {
    Limits limits = sandbox.defaultLimits(tenant.name());
    Declarations declarations = tenant.grant(Job.javascript("")).declarations();
    String bindings =
        tenant.bindings().isEmpty()
            ? "There is no network."
            : "These globals are the only way out.\n\nJavaScript and TypeScript:\n```ts\n%s```\n\nPython:\n```python\n%s```"
                .formatted(declarations.typescript(), declarations.python());
    return """
        Runs a program in a sandbox, and returns its value, output, error and the files that it wrote. \
        The last expression is the value, and top-level await works. In Python, display(x) and plt.show() add to the outputs. Python has its standard library, \
        and JavaScript part of Node's; %sthere are no other packages%s. Nothing lasts between calls unless they share a session.

        Default limits: %s in all, %s of computing, %s of memory, %s of output, %s of files, %s calls to bindings.

        %s"""
        .formatted(
            libraries("python", "Python") + libraries("javascript", "JavaScript"),
            hasContainers() ? " without needs" : "",
            Units.time(defaultTimeoutOf(tenant)),
            Units.time(limits.compute()),
            Units.bytes(limits.memoryBytes()),
            Units.bytes(limits.outputBytes()),
            Units.bytes(limits.fileBytes()),
            limits.hostCalls(),
            bindings);
  }

  private Map<String, ?> runProperties() {
    List<String> languages = new ArrayList<>(List.of("javascript", "typescript", "python"));
    Map<String, Object> properties = new LinkedHashMap<>();
    properties.put("language", Json.object("type", "string", "enum", languages));
    properties.put("code", property("string", "The program."));
    properties.put(
        "input",
        Map.of("description", "Any JSON: the global `input` in JavaScript, `inputs` in Python."));
    properties.put("stdin", property("string", "Standard input."));
    properties.put(
        "files",
        property("object", "Text, or {\"$bytes\": base64}, by path in the working directory."));
    properties.put(
        "limits",
        property(
            "object",
            "Such as {\"timeoutMs\": 5000}; also computeMs, memoryBytes, outputBytes, fileBytes and hostCalls."));
    properties.put(
        "session",
        property(
            "string",
            "\"new\" starts a session, whose id comes back. Pass that id to keep variables, imports and files."));
    properties.put(
        "durable",
        property(
            "boolean",
            "Whether a new session is stored, so that it lasts for days and outlives the server."));
    if (hasContainers()) {
      languages.add("shell");
      var need = Map.of("enum", Stream.of(Need.values()).map(Need::toString).toList());
      properties.put(
          "needs",
          Json.object(
              "type",
              "array",
              "items",
              need,
              "description",
              "Any of these runs it in a container, which is slower and has no session."));
    }
    return properties;
  }

  private String libraries(String language, String title) {
    List<String> all = sandbox.libraries(tenant.name(), language);
    return all.isEmpty()
        ? ""
        : title + " has " + String.join(", ", all) + ", with what they depend on; ";
  }

  private boolean hasContainers() {
    return tenant.quotas().maxContainers() > 0;
  }

  private static Map<String, String> property(String type, String description) {
    return Map.of("type", type, "description", description);
  }

  private McpSchema.Tool define(
      String name, String description, Map<String, ?> properties, List<String> required) {
    Map<String, Object> schema =
        Map.of(
            "type",
            "object",
            "properties",
            properties,
            "required",
            required,
            "additionalProperties",
            false);
    boolean reachesOut = !tenant.bindings().isEmpty() || hasContainers();
    var hints =
        McpSchema.ToolAnnotations.builder().destructiveHint(reachesOut).openWorldHint(reachesOut);
    return McpSchema.Tool.builder(name, schema)
        .description(description)
        .annotations(hints.build())
        .build();
  }
}
