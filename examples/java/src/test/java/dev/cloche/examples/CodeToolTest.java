package dev.cloche.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Binding;
import dev.cloche.Limits;
import dev.cloche.Sandbox;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

class CodeToolTest {
  /** Stands in for a model: it sends its programs in turn, and then repeats the last answer. */
  private static final class Script implements ChatModel {
    final List<ChatRequest> requests = new ArrayList<>();
    private final Iterator<String> programs;

    Script(String... programs) {
      this.programs = List.of(programs).iterator();
    }

    @Override
    public ChatResponse doChat(ChatRequest request) {
      requests.add(request);
      AiMessage reply =
          programs.hasNext()
              ? AiMessage.from(
                  ToolExecutionRequest.builder()
                      .id("call-" + requests.size())
                      .name("runPython")
                      .arguments("{\"code\": \"" + programs.next() + "\"}")
                      .build())
              : AiMessage.from(answerIn(request));
      return ChatResponse.builder().aiMessage(reply).build();
    }

    static String answerIn(ChatRequest request) {
      return ((ToolExecutionResultMessage) request.messages().get(request.messages().size() - 1))
          .text();
    }
  }

  @Test
  void anAgentSeesItsBindingsAndRecoversFromItsMistakes() {
    Binding prices = Binding.function(() -> List.of(3, 5, 10)).description("Returns each price.");
    var model =
        new Script("found = prices(); mean(found)", "while True: pass", "sum(found) / len(found)");
    try (Sandbox sandbox = Sandbox.create();
        var tool =
            new CodeTool(
                sandbox,
                "acme",
                job -> job.bind("prices", prices).limits(Limits.defaults().fuel(5_000_000)))) {
      assertThat(tool.analystOn(model).ask("What is the mean price?")).isEqualTo("6.0");
    }
    assertThat(model.requests.get(0).messages().get(0).toString()).contains("Returns each price.");
    assertThat(model.requests.get(0).toolSpecifications())
        .singleElement()
        .asString()
        .contains("runPython", "code");
    assertThat(Script.answerIn(model.requests.get(1))).startsWith("NameError");
    assertThat(Script.answerIn(model.requests.get(2))).contains("fuel");
  }
}
