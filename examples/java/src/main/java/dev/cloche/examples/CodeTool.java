package dev.cloche.examples;

import dev.cloche.GuestError;
import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import java.util.function.UnaryOperator;

/** Lets a LangChain4j agent run Python, with one session for each conversation. */
public final class CodeTool implements AutoCloseable {
  /** What the application talks to. */
  public interface Analyst {
    /** Answers a question, running code as it sees fit. */
    String ask(String question);
  }

  private final Session session;
  private final String declarations;
  private final UnaryOperator<Job> grant;

  /** Takes what gives each job its bindings and limits. The model chooses only the code. */
  public CodeTool(Sandbox sandbox, String tenant, UnaryOperator<Job> grant) {
    session = sandbox.session("python").tenant(tenant).open();
    this.grant = grant;
    declarations = sandbox.declarations(grant.apply(Job.python("").tenant(tenant))).python();
  }

  /** Returns an agent that has this tool, and is told what its programs may call. */
  public Analyst analystOn(ChatModel model) {

    return AiServices.builder(Analyst.class)
        .chatModel(model)
        .chatMemory(MessageWindowChatMemory.withMaxMessages(50))
        .systemMessageProvider(
            conversation ->
                "Compute your answers with runPython. Programs have these globals:\n"
                    + declarations)
        .tools(this)
        .build();
  }

  /** A failure is an answer too, since its message tells the model what to change. */
  @Tool(
      "Runs Python, and returns what it prints and its last expression. Variables last between calls.")
  public String runPython(@P("The program") String code) {
    Result result = session.run(grant.apply(Job.python(code)));
    return result.stdout()
        + result.stderr()
        + result.error().map(GuestError::toString).orElseGet(result::valueJson);
  }

  @Override
  public void close() {
    session.close();
  }
}
