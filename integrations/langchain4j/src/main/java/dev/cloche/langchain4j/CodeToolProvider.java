package dev.cloche.langchain4j;

import static java.util.Objects.requireNonNullElse;

import dev.cloche.RefusalException;
import dev.cloche.agents.AgentTool;
import dev.cloche.agents.CodeTool;
import dev.cloche.spi.call.Value;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.internal.JsonSchemaElementUtils;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.langchain4j.service.tool.ToolService;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link CodeTool} for LangChain4j, whose programs call the agent's own tools.
 *
 * <pre>{@code
 * AiServices.builder(Assistant.class)
 *     .chatModel(model)
 *     .toolProvider(CodeToolProvider.of(CodeTool.python(sandbox), new Orders()))
 *     .build();
 * }</pre>
 *
 * <p>Those tools get the request's memory id and parameters. A program sees the message of what
 * they throw, as the model would have.
 */
public final class CodeToolProvider implements ToolProvider {
  private final CodeTool codeTool;
  private final List<ToolProvider> sources;

  private CodeToolProvider(CodeTool codeTool, List<ToolProvider> sources) {
    this.codeTool = codeTool;
    this.sources = sources;
  }

  /** Takes objects with {@code @Tool} methods, and {@link ToolProvider}s such as MCP's. */
  public static CodeToolProvider of(CodeTool codeTool, Object... tools) {
    return new CodeToolProvider(
        codeTool, Stream.of(tools).map(CodeToolProvider::providerOf).toList());
  }

  @Override
  public ToolProviderResult provideTools(ToolProviderRequest request) {
    List<AgentTool> tools =
        sources.stream()
            .flatMap(source -> source.provideTools(request).aiServiceTools().stream())
            .map(tool -> agentToolOf(tool, request.invocationContext()))
            .toList();
    var specification =
        ToolSpecification.builder()
            .name(CodeTool.NAME)
            .description(codeTool.description(tools))
            .parameters(
                JsonObjectSchema.builder()
                    .addStringProperty("code", "The program")
                    .required("code")
                    .build())
            .build();
    return ToolProviderResult.builder()
        .add(specification, (call, memoryId) -> codeTool.call(call.arguments(), tools))
        .build();
  }

  private static ToolProvider providerOf(Object tools) {
    if (tools instanceof ToolProvider provider) {
      return provider;
    }
    var found = new ToolProviderResult(ToolService.findTools(tools));
    return request -> found;
  }

  private static AgentTool agentToolOf(AiServiceTool tool, InvocationContext context) {
    ToolSpecification about = tool.toolSpecification();
    JsonObjectSchema parameters =
        requireNonNullElse(about.parameters(), JsonObjectSchema.builder().build());
    return new AgentTool(
        about.name(),
        requireNonNullElse(about.description(), ""),
        Value.of(JsonSchemaElementUtils.toMap(parameters), Long.MAX_VALUE).json(),
        arguments -> answerOf(tool, arguments, context));
  }

  private static @Nullable Object answerOf(
      AiServiceTool tool, String arguments, InvocationContext context) {
    var call =
        ToolExecutionRequest.builder()
            .id(UUID.randomUUID().toString())
            .name(tool.name())
            .arguments(arguments)
            .build();
    ToolExecutionResult answer;
    try {
      answer = tool.toolExecutor().executeWithContext(call, context);
    } catch (dev.langchain4j.exception.ToolExecutionException
        | dev.langchain4j.exception.ToolArgumentsException e) {
      throw new RefusalException(String.valueOf(requireNonNullElse(e.getCause(), e).getMessage()));
    }
    if (answer.isError()) {
      throw new RefusalException(answer.resultText());
    }
    // A string's text has no quotes, and so could be taken for a number.
    return answer.result() instanceof String text
        ? text
        : AgentTool.jsonOrText(answer.resultText());
  }
}
