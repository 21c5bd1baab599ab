package dev.cloche.server.internal.config;

import dev.cloche.Job;
import dev.cloche.Quotas;
import dev.cloche.Sandbox;
import dev.cloche.containers.Containers;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What a configuration grants, and the files and connections that it holds open. A new one is
 * empty.
 */
public final class Config implements AutoCloseable {
  final Sandbox.Builder sandbox = Sandbox.builder();

  private final List<UnaryOperator<Job>> grants = new ArrayList<>();
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();

  /** Grants one container of the default image, and nothing else. */
  public static Config withDefaultContainers() {
    var config = new Config();
    config
        .sandbox
        .containers(Containers.builder().build())
        .quotas(Quotas.defaults().maxContainers(1));
    return config;
  }

  /** Returns a sandbox with the rules and the audit log, which must be closed before this is. */
  public Sandbox newSandbox() {
    return sandbox.build();
  }

  /** Returns the job with the tenant, the user and the bindings. */
  public Job grant(Job job) {
    Job granted = job;
    for (UnaryOperator<Job> grant : grants) {
      granted = grant.apply(granted);
    }
    return granted;
  }

  @Override
  public void close() {
    while (!resources.isEmpty()) {
      try {
        resources.pop().close();
      } catch (Exception e) {
        System.getLogger("dev.cloche").log(Level.WARNING, "A configured resource did not close", e);
      }
    }
  }

  /** Tries the grant at once, so that a fault in it is reported at its place in the file. */
  void add(Node place, UnaryOperator<Job> grant) {
    place.check(() -> grant.apply(Job.javascript("")));
    grants.add(grant);
  }

  <T extends AutoCloseable> T own(T resource) {
    resources.push(resource);
    return resource;
  }
}
