package dev.cloche.server.internal.request;

import dev.cloche.Declarations;
import dev.cloche.Job;
import dev.cloche.PreparedProgram;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import dev.cloche.Workspace;
import dev.cloche.server.internal.config.Tenant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A tenant and its user, and the sandbox as they may see it. */
public record Caller(Sandbox sandbox, Tenant tenant, @Nullable String user) {

  /** The user who owns E2B's sandboxes, and whose name no request may take. */
  public static final String E2B_KEEPERS = "e2b:sandboxes";

  private static final Pattern USER = Pattern.compile("(?!\\s*$)[^\\p{Cc}\\p{Cs}]{1,256}");

  /** Checks the user's name. */
  public Caller {
    if (user != null && !USER.matcher(user).matches()) {
      throw Problem.in("user", "must be 1 to 256 characters, none of them a control character");
    }
    if (E2B_KEEPERS.equals(user)) {
      throw Problem.in("user", "is a name that the server keeps for itself");
    }
  }

  /** Returns the job as theirs. */
  public Job grant(Job job) {
    return tenant.grant(user == null ? job : job.user(user));
  }

  /** Their bindings and libraries, as programs see them. */
  public Declarations declarations() {
    return sandbox.declarations(grant(Job.javascript("")));
  }

  /** Opens a session. */
  public Session openSession(Fields fields) {
    var keeping = new Keeping(fields, tenant);
    Session.Builder builder =
        sandbox
            .session(fields.requiredText("language"))
            .tenant(tenant.name())
            .idleTimeout(keeping.time("idleTimeoutMs"))
            .maxLifetime(keeping.time("maxLifetimeMs"))
            .metadata(keeping.metadata());
    if (keeping.isDurable()) {
      builder.durable();
    }
    return (user == null ? builder : builder.user(user)).open();
  }

  /** Opens a workspace. */
  public Workspace openWorkspace(Fields fields) {
    var keeping = new Keeping(fields, tenant, false);
    Workspace.Builder builder =
        sandbox
            .workspace()
            .tenant(tenant.name())
            .idleTimeout(keeping.time("idleTimeoutMs"))
            .maxLifetime(keeping.time("maxLifetimeMs"))
            .extendableTo(keeping.ceiling())
            .metadata(keeping.metadata());
    new JobFields(fields).withImage(builder, builder::containerImage, builder::environment);
    tenant.workspaceFetch().ifPresent(builder::fetch);
    return (user == null ? builder : builder.user(user)).open();
  }

  /** Prepares a program. */
  public PreparedProgram prepare(Fields fields) {
    var keeping = new Keeping(fields, tenant);
    PreparedProgram.Builder builder =
        sandbox
            .program(grant(new JobFields(fields).job()))
            .idleTimeout(keeping.time("idleTimeoutMs"))
            .metadata(keeping.metadata());
    keeping.given("maxLifetimeMs").ifPresent(builder::maxLifetime);
    return (keeping.isDurable() ? builder.durable() : builder).prepare();
  }

  /** Closes one of their prepared programs, even if its stored state cannot be opened. */
  public void closeProgram(String id) {
    if (!sandbox.closeProgram(tenant.name(), user, id)) {
      throw Problem.noSuch("program");
    }
  }

  /** Finds one of their sessions. */
  public Session session(String id) {
    return sandbox
        .findSession(tenant.name(), user, id)
        .orElseThrow(() -> Problem.noSuch("session"));
  }

  /** Finds one of their prepared programs, with the grants that the tenant has now. */
  public PreparedProgram program(String id) {
    return sandbox
        .findProgram(tenant.name(), user, id)
        .orElseThrow(() -> Problem.noSuch("program"))
        .with(job -> tenant.grant(job.withoutBindings()));
  }

  /** Finds one of their workspaces. */
  public Workspace workspace(String id) {
    return sandbox
        .findWorkspace(tenant.name(), user, id)
        .orElseThrow(() -> Problem.noSuch("workspace"));
  }
}
