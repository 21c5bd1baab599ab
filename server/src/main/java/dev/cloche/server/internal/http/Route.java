package dev.cloche.server.internal.http;

import io.javalin.http.HandlerType;
import java.util.function.Consumer;

/**
 * One operation of openapi.yaml.
 *
 * @param isOpen whether it needs no tenant
 */
record Route(HandlerType method, String path, boolean isOpen, Consumer<Request> handler) {
  static Route get(String path, Consumer<Request> handler) {
    return new Route(HandlerType.GET, path, false, handler);
  }

  static Route post(String path, Consumer<Request> handler) {
    return new Route(HandlerType.POST, path, false, handler);
  }

  static Route put(String path, Consumer<Request> handler) {
    return new Route(HandlerType.PUT, path, false, handler);
  }

  static Route delete(String path, Consumer<Request> handler) {
    return new Route(HandlerType.DELETE, path, false, handler);
  }

  static Route open(String path, Consumer<Request> handler) {
    return new Route(HandlerType.GET, path, true, handler);
  }
}
