package dev.cloche.server.internal.config;

import dev.cloche.bindings.JdbcAudit;
import java.time.Duration;
import javax.sql.DataSource;

/**
 * What a server reads only at its start.
 *
 * @param requestTimeout how long a client may keep the server waiting
 * @param drainDelay how long it goes on serving once it has said that it is not ready
 */
public record ServerSettings(
    int maxBodyBytes,
    Duration requestTimeout,
    Duration warmUp,
    Duration drainDelay,
    Duration drainTimeout,
    JdbcAudit audit,
    DataSource database) {}
