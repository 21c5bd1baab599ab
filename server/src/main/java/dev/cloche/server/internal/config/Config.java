package dev.cloche.server.internal.config;

import static java.util.Objects.requireNonNull;

import dev.cloche.AuditListener;
import dev.cloche.Binding;
import dev.cloche.Job;
import dev.cloche.Quotas;
import dev.cloche.RefusalException;
import dev.cloche.Sandbox;
import dev.cloche.bindings.http.Fetch;
import dev.cloche.containers.Containers;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a configuration grants, and the files and connections that it holds open. */
public final class Config implements AutoCloseable {
  final Sandbox.Builder sandbox = Sandbox.builder();
  final Closeables resources = new Closeables();
  Tenant local = Tenant.withNothing(Quotas.defaults());
  @Nullable String user;
  @Nullable ServerSettings server;
  volatile Access access = new Access();
  Supplier<Access> rereading = Access::new;

  /** Grants one container of the default image, and nothing else. */
  public static Config withDefaultContainers() {
    var config = new Config();
    config.sandbox.containers(Containers.builder().build());
    config.local = Tenant.withNothing(Quotas.defaults().maxContainers(1));
    return config;
  }

  /**
   * Returns a sandbox, which must be closed before this is.
   *
   * @throws ConfigException if a library cannot be used
   */
  public Sandbox newSandbox(AuditListener... listeners) {
    Stream.of(listeners).forEach(sandbox::audit);
    try {
      return sandbox.quotas(name -> access.tenants.getOrDefault(name, local).quotas()).build();
    } catch (IllegalArgumentException e) {
      throw new ConfigException("libraries: " + e.getMessage());
    }
  }

  /**
   * Adds libraries for every tenant.
   *
   * @throws ConfigException if a path leads nowhere
   */
  public void addLibraries(List<Path> paths) {
    try {
      paths.forEach(path -> sandbox.libraries(LibrariesSection.at(path)));
    } catch (IllegalArgumentException e) {
      throw new ConfigException("--libraries: " + e.getMessage());
    }
  }

  /** The tenant of whoever runs the command. */
  public Tenant local() {
    return local;
  }

  /** That tenant's user, if there is one. */
  public @Nullable String user() {
    return user;
  }

  /** The tenants that a server has now. */
  public Collection<Tenant> tenants() {
    return access.tenants();
  }

  /** The settings, if this was read for a server. */
  public ServerSettings server() {
    return requireNonNull(server);
  }

  /** Who may call now. Only {@link #holdAccess} keeps its grants working. */
  public Access access() {
    return access;
  }

  /** Returns who may call now, with grants that work until {@link Access#release}. */
  public Access holdAccess() {
    Access current;
    do {
      current = access;
    } while (!current.tryHold());
    return current;
  }

  /**
   * Reads keys, quotas and grants again.
   *
   * @throws ConfigException if anything is wrong, and then nothing has changed
   */
  public synchronized void reload(boolean isPublic) {
    Access next = rereading.get();
    if (isPublic && !next.mayBePublic()) {
      next.release();
      throw new ConfigException(
          "the server listens beyond loopback, so a tenant needs keys, or to be server.anonymous");
    }
    Access previous = access;
    access = next;
    previous.release();
  }

  /** Returns the job with the local tenant, its user and its bindings. */
  public Job grant(Job job) {
    return local.grant(user == null ? job : job.user(user));
  }

  @Override
  public void close() {
    access.resources.close();
    resources.close();
  }

  /**
   * A workspace outlasts a reload, so each of its requests goes by its tenant's grants of the
   * moment.
   */
  Binding currentFetchOf(String tenant) {
    return Fetch.handledBy(
        (request, context) -> {
          Access held = holdAccess();
          try {
            Fetch fetch = held.fetchByTenant.get(tenant);
            if (fetch == null) {
              throw new RefusalException("No HTTP request is granted.");
            }
            return fetch.send(request, context);
          } finally {
            held.release();
          }
        });
  }
}
