package dev.cloche.server.internal.config;

import dev.cloche.bindings.http.Fetch;
import dev.cloche.bindings.http.HttpGrant;
import java.util.Map;

/** The {@code http} key. */
record HttpSection(Node node) {
  Fetch fetch() {
    node.allowOnly("allow", "maxResponseBytes", "maxRequestBytes", "maxRequests", "timeout");
    Fetch.Builder builder = Fetch.builder();
    for (Node grant : node.get("allow").elements()) {
      grant.check(() -> builder.allow(grantOf(grant)));
    }
    node.apply("maxResponseBytes", builder, (it, value) -> it.maxResponseBytes(value.bytes()));
    node.apply("maxRequestBytes", builder, (it, value) -> it.maxRequestBytes(value.bytes()));
    node.apply("maxRequests", builder, (it, value) -> it.maxRequests(value.count()));
    node.apply("timeout", builder, (it, value) -> it.timeout(value.duration()));
    return node.check(builder::build);
  }

  private static HttpGrant grantOf(Node node) {
    node.allowOnly("origin", "methods", "pathPrefixes", "secretHeaders", "allowPrivateAddresses");
    Node origin = node.get("origin");
    HttpGrant grant = origin.check(() -> HttpGrant.of(new Reference(origin).textOrSecret()));
    grant = node.apply("methods", grant, (it, value) -> it.methods(value.texts()));
    grant = node.apply("pathPrefixes", grant, (it, value) -> it.pathPrefixes(value.texts()));
    grant =
        node.apply(
            "allowPrivateAddresses",
            grant,
            (it, value) -> value.isTrue() ? it.allowPrivateAddresses() : it);
    return withSecrets(grant, node);
  }

  /** Adds the headers under a node's {@code secretHeaders}. */
  static HttpGrant withSecrets(HttpGrant plain, Node node) {
    HttpGrant grant = plain;
    for (Map.Entry<String, Node> header : node.membersOf("secretHeaders").entrySet()) {
      grant = withSecret(grant, header.getKey(), header.getValue());
    }
    return grant;
  }

  private static HttpGrant withSecret(HttpGrant grant, String name, Node value) {
    return value.check(() -> grant.secretHeader(name, new Reference(value).secret()));
  }
}
