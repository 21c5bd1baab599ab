package dev.cloche.bindings;

import static java.util.Objects.requireNonNull;

import dev.cloche.SessionStore;
import dev.cloche.bindings.internal.sessions.FolderSessions;
import dev.cloche.bindings.internal.sessions.JdbcSessions;
import java.io.IOException;
import java.nio.file.Path;
import javax.sql.DataSource;

/**
 * The places where a sandbox can keep durable sessions and prepared programs.
 *
 * <pre>{@code
 * Sandbox sandbox = Sandbox.builder().sessionStore(SessionStores.over(dataSource)).build();
 * }</pre>
 */
public final class SessionStores {
  private SessionStores() {}

  /**
   * Returns the store in a PostgreSQL or H2 database, whose {@code cloche_sessions} tables it
   * creates if they are missing. Any number of processes may share it. Closing it leaves the source
   * open.
   *
   * @throws IllegalStateException if the tables cannot be made, or are a later release's
   */
  public static SessionStore over(DataSource dataSource) {
    return new JdbcSessions(requireNonNull(dataSource, "dataSource"));
  }

  /**
   * Returns the store in a folder, which it creates if it is missing. One process at a time may
   * have it open. That keeps about 500 bytes of each session in its heap.
   *
   * @throws IOException if the folder cannot be read, or is in use
   */
  public static SessionStore inFolder(Path folder) throws IOException {
    return new FolderSessions(folder);
  }
}
