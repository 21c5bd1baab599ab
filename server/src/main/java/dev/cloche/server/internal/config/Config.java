package dev.cloche.server.internal.config;

import static java.util.Objects.requireNonNull;

import dev.cloche.Job;
import dev.cloche.Quotas;
import dev.cloche.Sandbox;
import dev.cloche.containers.Containers;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a configuration grants, and the files and connections that it holds open. */
public final class Config implements AutoCloseable {
  final Sandbox.Builder sandbox = Sandbox.builder();
  final Map<String, Tenant> tenants = new LinkedHashMap<>();
  Tenant local = Tenant.withNothing(Quotas.defaults());
  @Nullable String user;
  @Nullable ServerSettings server;
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();

  /** Grants one container of the default image, and nothing else. */
  public static Config withDefaultContainers() {
    var config = new Config();
    config.sandbox.containers(Containers.builder().build());
    config.local = Tenant.withNothing(Quotas.defaults().maxContainers(1));
    return config;
  }

  /** Returns a sandbox's settings. The sandbox must be closed before this is. */
  public Sandbox.Builder sandbox() {
    return sandbox.quotas(name -> tenants.getOrDefault(name, local).quotas());
  }

  /** The tenant of whoever runs the command. */
  public Tenant local() {
    return local;
  }

  /** That tenant's user, if there is one. */
  public @Nullable String user() {
    return user;
  }

  /** The tenants that a server has. */
  public Collection<Tenant> tenants() {
    return tenants.isEmpty() ? List.of(local) : tenants.values();
  }

  /** The settings, if this was read for a server. */
  public ServerSettings server() {
    return requireNonNull(server);
  }

  /** Returns the job with the local tenant, its user and its bindings. */
  public Job grant(Job job) {
    return local.grant(user == null ? job : job.user(user));
  }

  @Override
  public void close() {
    while (!resources.isEmpty()) {
      try {
        resources.pop().close();
      } catch (Exception e) {
        System.getLogger("dev.cloche")
            .log(System.Logger.Level.WARNING, "A configured resource did not close", e);
      }
    }
  }

  <T extends AutoCloseable> T own(T resource) {
    resources.push(resource);
    return resource;
  }
}
