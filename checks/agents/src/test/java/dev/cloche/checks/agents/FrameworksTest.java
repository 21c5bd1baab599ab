package dev.cloche.checks.agents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cloche.Limits;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import dev.cloche.agents.CodeTool;
import dev.cloche.langchain4j.CodeToolProvider;
import dev.cloche.springai.CodeToolCallback;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.tool.annotation.Tool;

class FrameworksTest {
  public record Order(int id, int total) {}

  /** The tools that an agent has already, for either framework. */
  public static class Shop {
    @Tool(name = "find-order", description = "Finds an order")
    @dev.langchain4j.agent.tool.Tool(name = "find-order", value = "Finds an order")
    public Order find(int id) {
      if (id < 0) {
        throw new IllegalArgumentException("No order has a negative id.");
      }
      return new Order(id, 10 * id);
    }

    @Tool(description = "The postal code")
    @dev.langchain4j.agent.tool.Tool("The postal code")
    public String postalCode() {
      return "1000";
    }

    @Tool(name = "customer")
    public String customerInSpring(ToolContext context) {
      return (String) context.getContext().get("customer");
    }

    @dev.langchain4j.agent.tool.Tool(name = "customer")
    public String customerInLangChain(@ToolMemoryId String customer) {
      return customer;
    }
  }

  public interface Assistant {
    String ask(@MemoryId String customer, @UserMessage String question);
  }

  enum Framework {
    SPRING_AI {
      @Override
      String ask(MockModel model, CodeTool tool) {
        var options =
            OpenAiChatOptions.builder().baseUrl(model.url()).apiKey("none").model("mock").build();
        return ChatClient.create(OpenAiChatModel.builder().options(options).build())
            .prompt("How much?")
            .tools(CodeToolCallback.of(tool, new Shop()))
            .toolContext(Map.of("customer", "c7"))
            .call()
            .content();
      }
    },
    LANGCHAIN4J {
      @Override
      String ask(MockModel model, CodeTool tool) {
        return AiServices.builder(Assistant.class)
            .chatModel(
                dev.langchain4j.model.openai.OpenAiChatModel.builder()
                    .baseUrl(model.url())
                    .apiKey("none")
                    .modelName("mock")
                    .build())
            .chatMemoryProvider(customer -> MessageWindowChatMemory.withMaxMessages(50))
            .toolProvider(CodeToolProvider.of(tool, new Shop()))
            .build()
            .ask("c7", "How much?");
      }
    };

    abstract String ask(MockModel model, CodeTool tool);
  }

  @AutoClose private final Sandbox sandbox = Sandbox.create();

  @ParameterizedTest
  @EnumSource
  void oneProgramCallsTheAgentsToolsManyTimes(Framework framework) throws IOException {
    try (var model =
        new MockModel(
            "[sum(tools.find_order(id=n)['total'] for n in range(20)), tools.postalCode(), tools.customer()]")) {
      assertThat(framework.ask(model, CodeTool.python(sandbox)))
          .isEqualTo("value: [1900,\"1000\",\"c7\"]");
      assertThat(model.requests).hasSize(2);
      assertThat(model.offer()).contains("Python", "def find_order(", "Finds an order");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aModelIsToldWhatWentWrongAndGoesOnInItsSession(Framework framework) throws IOException {
    try (Session session = sandbox.session("typescript").open();
        var model =
            new MockModel(
                "const order = await tools.find_order({ id: 2 }); await tools.find_order({ id: -1 })",
                "await tools.find_order({ id: 'two' })",
                "for (;;);",
                "console.log('x'.repeat(1e5)); order.total as number")) {
      CodeTool tool =
          CodeTool.inSession(sandbox, session)
              .with(job -> job.limits(Limits.defaults().fuel(50_000_000)));

      assertThat(framework.ask(model, tool))
          .endsWith("ask for less)\nvalue: 20")
          .hasSizeLessThan(21_000);
      assertThat(model.answerIn(1)).contains("No order has a negative id.", "tools.find_order ok");
      assertThat(model.answerIn(2)).contains("$.id must be of type integer");
      assertThat(model.answerIn(3)).contains("fuel");
    }
  }

  @Test
  void theSpringBootExampleRunsAsAFatJar() throws Exception {
    Path jar = Path.of(System.getProperty("cloche.root"), "examples/spring-agent/target/agent.jar");
    assumeTrue(Files.exists(jar) || System.getenv("CI") != null, "mvn package makes the jar");
    try (var model = new MockModel("sum(tools.stock(product=name) for name in ['nut', 'bolt'])")) {
      var command =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-jar",
                  jar.toString(),
                  "How many?")
              .redirectErrorStream(true);
      command
          .environment()
          .putAll(
              Map.of("SPRING_AI_OPENAI_BASEURL", model.url(), "SPRING_AI_OPENAI_APIKEY", "none"));
      Process process = command.start();

      assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains("value: 7");
      assertThat(process.waitFor()).isZero();
    }
  }
}
