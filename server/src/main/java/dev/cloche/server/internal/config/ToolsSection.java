package dev.cloche.server.internal.config;

import dev.cloche.Binding;
import dev.cloche.bindings.http.Fetch;
import dev.cloche.bindings.http.HttpGrant;
import dev.cloche.server.internal.tools.HttpTool;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.LinkedHashMap;
import java.util.Map;

/** One binding under {@code tools}, whose functions are HTTP endpoints. */
record ToolsSection(Node node, Closeables resources) {
  Binding binding() {
    Map<String, Binding> functions = new LinkedHashMap<>();
    node.members()
        .forEach(
            (name, function) -> functions.put(name, function.check(() -> functionOf(function))));
    return node.check(() -> Binding.group(functions));
  }

  private Binding functionOf(Node function) {
    function.allowOnly("url", "description", "schema", "secretHeaders", "timeout");
    URI url = urlOf(function.get("url"));
    HttpGrant grant =
        HttpGrant.of(url.getScheme() + "://" + url.getRawAuthority())
            .methods("POST")
            .allowPrivateAddresses();
    Fetch.Builder fetch =
        Fetch.builder()
            .allow(HttpSection.withSecrets(grant, function))
            .maxRequests(Integer.MAX_VALUE);
    function.apply("timeout", fetch, (it, value) -> it.timeout(value.duration()));
    String schema =
        function
            .find("schema")
            .map(text -> new Reference(text).textOrSecret())
            .orElse("{\"type\": \"object\"}");
    Binding tool = Binding.tool(schema, new HttpTool(url, resources.own(fetch.build()))::call);
    return function.apply("description", tool, (it, value) -> it.description(value.text()));
  }

  /** The message leaves the URL out, as it may hold a secret. */
  static URI urlOf(Node node) {
    try {
      var url = new URI(new Reference(node).textOrSecret());
      if (url.getHost() != null
          && url.getUserInfo() == null
          && String.valueOf(url.getScheme()).matches("https?")) {
        return url;
      }
    } catch (URISyntaxException e) {
      // As for any other that is wrong.
    }
    throw node.error("must be a URL that begins with http:// or https://, with no credentials");
  }
}
