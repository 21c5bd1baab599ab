package dev.cloche.server.internal.config;

import dev.cloche.Binding;
import dev.cloche.bindings.http.SecretFilter;
import dev.cloche.server.internal.request.McpJson;
import dev.cloche.server.internal.tools.ChildTransport;
import dev.cloche.server.internal.tools.McpTools;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.spec.McpClientTransport;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One binding under {@code mcpServers}, whose functions are a server's tools. */
record McpServerSection(Node node, Closeables resources) {
  Binding binding() {
    boolean isRemote = node.find("command").isEmpty();
    String secretsKey = isRemote ? "secretHeaders" : "env";
    node.allowOnly(isRemote ? "url" : "command", secretsKey, "tools", "timeout");
    Map<String, String> secrets = new LinkedHashMap<>();
    node.membersOf(secretsKey)
        .forEach((name, value) -> secrets.put(name, new Reference(value).secret()));
    Duration timeout = node.find("timeout").map(Node::duration).orElse(Duration.ofSeconds(30));
    var tools =
        resources.own(
            new McpTools(
                () -> isRemote ? overHttp(secrets) : overStdio(secrets),
                timeout,
                SecretFilter.of(secrets.values())));
    return node.check(() -> tools.binding(node.find("tools").map(names -> List.of(names.texts()))));
  }

  private McpClientTransport overHttp(Map<String, String> headers) {
    URI url = ToolsSection.urlOf(node.get("url"));
    return HttpClientStreamableHttpTransport.builder(url.resolve("/").toString())
        .endpoint(url.toString())
        .jsonMapper(McpJson.MAPPER)
        .addHttpRequestCustomizer(
            (request, method, endpoint, body, context) -> headers.forEach(request::setHeader))
        .build();
  }

  private McpClientTransport overStdio(Map<String, String> environment) {
    List<String> command = List.of(node.get("command").texts());
    if (command.isEmpty()) {
      throw node.get("command").error("must name a program");
    }
    var program =
        ServerParameters.builder(command.get(0))
            .args(command.subList(1, command.size()))
            .env(environment);
    return new ChildTransport(program.build());
  }
}
