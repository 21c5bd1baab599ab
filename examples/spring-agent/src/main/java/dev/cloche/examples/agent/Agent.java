package dev.cloche.examples.agent;

import dev.cloche.Sandbox;
import dev.cloche.agents.CodeTool;
import dev.cloche.springai.CodeToolCallback;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Answers the question in its arguments, by having a model write a program that calls its tool. */
@SpringBootApplication
public class Agent {
  @Tool(description = "Returns how many of a product are in stock")
  public int stock(String product) {
    return product.length();
  }

  @Bean
  ApplicationRunner answer(ChatClient.Builder chat, Sandbox sandbox) {
    var code = CodeToolCallback.of(CodeTool.python(sandbox), new Agent());
    ChatClient agent = chat.defaultTools(code).build();
    return args -> System.out.println(agent.prompt(args.getSourceArgs()[0]).call().content());
  }

  public static void main(String[] args) {
    System.exit(SpringApplication.exit(SpringApplication.run(Agent.class, args)));
  }
}
