package dev.cloche.internal.job;

import dev.cloche.InvalidJobException;

/**
 * Whom a job says that it runs for.
 *
 * @param namesTenant whether the tenant was chosen, and is not just the default
 */
public record Identity(Owner owner, boolean namesTenant) {
  public static final Identity UNNAMED = new Identity(new Owner("default", null), false);

  public Identity withTenant(String tenant) {
    return new Identity(new Owner(tenant, owner.user()), true);
  }

  public Identity withUser(String user) {
    return new Identity(new Owner(owner.tenant(), user), namesTenant);
  }

  /** Takes on the owner of a session or a workspace. The job must not name another. */
  public Identity adoptedBy(Owner actual) {
    if (namesTenant && !owner.tenant().equals(actual.tenant())) {
      throw new InvalidJobException("tenant", "is not the owner's");
    }
    if (owner.user() != null && !owner.user().equals(actual.user())) {
      throw new InvalidJobException("user", "is not the owner's");
    }
    return new Identity(actual, namesTenant);
  }
}
