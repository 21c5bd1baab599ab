package dev.cloche.springai;

import dev.cloche.RefusalException;
import dev.cloche.agents.AgentTool;
import dev.cloche.agents.CodeTool;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.tool.support.ToolUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.util.ReflectionUtils;

/**
 * A {@link CodeTool} for Spring AI, whose programs call the agent's own tools.
 *
 * <pre>{@code
 * chat.prompt(question).tools(CodeToolCallback.of(CodeTool.python(sandbox), new Orders())).call();
 * }</pre>
 *
 * <p>Those tools get the request's {@link ToolContext}. A program sees the message of what they
 * throw, as the model would have.
 */
public final class CodeToolCallback implements ToolCallback {
  private final CodeTool codeTool;
  private final List<ToolCallback> tools;
  private final ToolDefinition definition;
  private final Set<String> textTools;

  private CodeToolCallback(CodeTool codeTool, List<ToolCallback> tools, Set<String> textTools) {
    this.textTools = textTools;
    this.codeTool = codeTool;
    this.tools = tools;
    definition =
        ToolDefinition.builder()
            .name(CodeTool.NAME)
            .description(codeTool.description(agentTools(null)))
            .inputSchema(CodeTool.INPUT_SCHEMA)
            .build();
  }

  /**
   * Takes objects with {@code @Tool} methods, {@link ToolCallback}s and {@link
   * ToolCallbackProvider}s.
   */
  public static CodeToolCallback of(CodeTool codeTool, Object... tools) {
    return new CodeToolCallback(
        codeTool,
        Stream.of(tools).flatMap(CodeToolCallback::callbacksOf).toList(),
        Stream.of(tools).flatMap(CodeToolCallback::textToolsOf).collect(Collectors.toSet()));
  }

  @Override
  public ToolDefinition getToolDefinition() {
    return definition;
  }

  @Override
  public String call(String arguments) {
    return call(arguments, null);
  }

  @Override
  public String call(String arguments, @Nullable ToolContext context) {
    return codeTool.call(arguments, agentTools(context));
  }

  private List<AgentTool> agentTools(@Nullable ToolContext context) {
    return tools.stream()
        .map(
            tool -> {
              ToolDefinition about = tool.getToolDefinition();
              return new AgentTool(
                  about.name(),
                  about.description(),
                  about.inputSchema(),
                  arguments -> answerOf(tool, arguments, context));
            })
        .toList();
  }

  private @Nullable Object answerOf(
      ToolCallback tool, String arguments, @Nullable ToolContext context) {
    try {
      String answer = tool.call(arguments, context);
      Object value = AgentTool.jsonOrText(answer);
      // Spring AI does not quote a string that could be JSON, such as a postal code.
      return value instanceof String
              || value == null
              || !textTools.contains(tool.getToolDefinition().name())
          ? value
          : answer;
    } catch (ToolExecutionException e) {
      throw new RefusalException(String.valueOf(e.getMessage()));
    }
  }

  private static Stream<String> textToolsOf(Object tools) {
    return Stream.of(ReflectionUtils.getDeclaredMethods(AopUtils.getTargetClass(tools)))
        .filter(
            method ->
                method.getReturnType() == String.class && method.isAnnotationPresent(Tool.class))
        .map(ToolUtils::getToolName);
  }

  private static Stream<ToolCallback> callbacksOf(Object tool) {
    if (tool instanceof ToolCallback callback) {
      return Stream.of(callback);
    }
    return Stream.of(
        tool instanceof ToolCallbackProvider provider
            ? provider.getToolCallbacks()
            : ToolCallbacks.from(tool));
  }
}
