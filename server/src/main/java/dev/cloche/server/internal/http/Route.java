package dev.cloche.server.internal.http;

import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpMethod;

/**
 * One operation of openapi.yaml. In its path, {@code {name}} is a segment and {@code <name>} the
 * rest.
 */
record Route(
    HttpMethod method,
    String path,
    Audience audience,
    Consumer<Request> handler,
    boolean streamsBody) {
  Route(HttpMethod method, String path, Audience audience, Consumer<Request> handler) {
    this(method, path, audience, handler, false);
  }

  /** Whose key it takes. */
  enum Audience {
    ANYONE,
    TENANTS,
    /** Whoever has the token of one of a tenant's E2B sandboxes. */
    SANDBOXES,
    OPERATORS
  }

  static Route get(String path, Consumer<Request> handler) {
    return new Route(HttpMethod.GET, path, Audience.TENANTS, handler);
  }

  static Route post(String path, Consumer<Request> handler) {
    return new Route(HttpMethod.POST, path, Audience.TENANTS, handler);
  }

  static Route put(String path, Consumer<Request> handler) {
    return new Route(HttpMethod.PUT, path, Audience.TENANTS, handler);
  }

  static Route patch(String path, Consumer<Request> handler) {
    return new Route(HttpMethod.PATCH, path, Audience.TENANTS, handler);
  }

  static Route delete(String path, Consumer<Request> handler) {
    return new Route(HttpMethod.DELETE, path, Audience.TENANTS, handler);
  }

  static Route open(String path, Consumer<Request> handler) {
    return new Route(HttpMethod.GET, path, Audience.ANYONE, handler);
  }

  /** Has its handler read the body as it comes. */
  Route streamingItsBody() {
    return new Route(method, path, audience, handler, true);
  }

  /** Whether it needs no tenant. */
  boolean isOpen() {
    return audience == Audience.ANYONE || audience == Audience.OPERATORS;
  }

  boolean takesBody() {
    return !isOpen()
        && !streamsBody
        && (method == HttpMethod.POST || method == HttpMethod.PUT || method == HttpMethod.PATCH);
  }
}
