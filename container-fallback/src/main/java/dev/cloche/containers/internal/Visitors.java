package dev.cloche.containers.internal;

import dev.cloche.containers.spi.Quietly;
import java.net.Socket;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Shares out the connections of a {@link PreviewServer}, so that neither one tenant nor clients who
 * name no preview can take them all.
 */
final class Visitors {
  static final int MAX_CONNECTIONS = 512;
  static final int MAX_OF_A_TENANT = 128;
  static final int MAX_STRANGERS = 128;

  /** Those that have not yet named a preview, the oldest first. */
  private final Set<Socket> strangers = new LinkedHashSet<>();

  private final Map<Socket, String> tenants = new HashMap<>();

  /** Takes a new connection, at the cost of the stranger who has had longest to name a preview. */
  synchronized void arrive(Socket visitor) {
    if (strangers.size() == MAX_STRANGERS) {
      Socket oldest = strangers.iterator().next();
      strangers.remove(oldest);
      Quietly.close(oldest);
    }
    strangers.add(visitor);
  }

  /** Returns false if there is no room for another of the tenant's visitors. */
  synchronized boolean admit(Socket visitor, String tenant) {
    boolean hasRoom =
        tenants.size() < MAX_CONNECTIONS
            && Collections.frequency(tenants.values(), tenant) < MAX_OF_A_TENANT
            && strangers.remove(visitor);
    if (hasRoom) {
      tenants.put(visitor, tenant);
    }
    return hasRoom;
  }

  synchronized void leave(Socket visitor) {
    strangers.remove(visitor);
    tenants.remove(visitor);
  }

  synchronized void closeAll() {
    strangers.forEach(Quietly::close);
    tenants.keySet().forEach(Quietly::close);
  }
}
