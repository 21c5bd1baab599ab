package dev.cloche.spi.container;

import dev.cloche.spi.call.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The workspaces that several sandboxes share. Its methods block, and throw {@link
 * dev.cloche.ContainerException}.
 */
public interface Directory {
  /**
   * All that a sandbox needs to serve a workspace that another has opened.
   *
   * @param hasFetch whether it was opened with a way out
   * @param longest the most that its lifetime can be extended to
   */
  record Listing(
      String id,
      String tenant,
      @Nullable String user,
      String image,
      @Nullable String home,
      boolean hasFetch,
      Value metadata,
      Instant created,
      Instant used,
      Duration idleTimeout,
      Duration maxLifetime,
      Duration longest) {}

  /** Starts a container that outlives this JVM, and lists it. */
  Container start(Listing listing, Container.Settings settings);

  /** Connects to a listed container. */
  Container attach(String id, Container.Settings settings);

  /** Those that are running. This is quick, and may be a moment out of date. */
  List<Listing> all();

  /** One that is running, as it is now. */
  Optional<Listing> find(String id);

  /** Records that one is in use now. */
  void touch(String id);

  /** The same, with another lifetime. */
  void extend(String id, Duration idleTimeout, Duration maxLifetime);

  /** Removes one. Of all who try, one is told true. */
  boolean remove(String id);

  /** Sets what {@linkplain #attach attaches} a workspace whose preview has a visitor, and waits. */
  void onVisitor(Consumer<Listing> attach);
}
