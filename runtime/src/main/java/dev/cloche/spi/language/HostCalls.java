package dev.cloche.spi.language;

import dev.cloche.spi.call.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A guest's way to its bindings, the same for every language.
 *
 * <p>A request is {@code {"name", "args", "kwargs"}}, of which the last two are optional. Its reply
 * is {@code {"id", "value"}} or {@code {"id", "error": {"name", "message"}}}, where ids count
 * requests from 0. Both are {@link Value} text.
 */
public interface HostCalls {
  /** For a guest that has no bindings, and never asks. */
  HostCalls NONE =
      new HostCalls() {
        @Override
        public List<String> functionNames() {
          return List.of();
        }

        @Override
        public int start(Value request) {
          throw new UnsupportedOperationException("there are no bindings");
        }

        @Override
        public @Nullable String takeReply() {
          return null;
        }

        @Override
        public void awaitReply(long maxNanos) {}
      };

  /** The functions that are bound, such as {@code orders.find}. */
  List<String> functionNames();

  /** Those of them that the caller answers. A guest can wait for these only between its steps. */
  default List<String> callersFunctionNames() {
    return List.of();
  }

  /** Starts a call, and returns its id. */
  int start(Value request);

  /** Takes the next reply, if one has come. */
  @Nullable String takeReply();

  /** The same, after the moment in which a quick handler answers. */
  default @Nullable String takeImminentReply() {
    return takeReply();
  }

  /** Blocks the guest until there is a reply to take, or for {@code maxNanos}. */
  void awaitReply(long maxNanos);
}
