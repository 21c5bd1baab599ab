package dev.cloche.bindings;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.cloche.bindings.internal.sql.NamedSql;
import dev.cloche.bindings.internal.sql.Parameter;

/**
 * One statement of a {@link Sql} binding, with parameters written as {@code :name}. Immutable.
 *
 * <p>The host fills in {@code :tenant} and {@code :user}; the guest passes the rest. Nothing else
 * keeps tenants apart, so a statement that leaves {@code :tenant} out sees every tenant's rows.
 */
@CheckReturnValue
public final class SqlStatement {
  final NamedSql sql;
  final String description;

  private SqlStatement(NamedSql sql, String description) {
    this.sql = sql;
    this.description = description;
  }

  /**
   * Returns a statement whose parameters are all required, and take any string, number, boolean,
   * bytes or null.
   *
   * @throws IllegalArgumentException if the text is blank, or a parameter has no plain name
   */
  public static SqlStatement of(String sql) {
    return new SqlStatement(NamedSql.parse(sql), "");
  }

  /** Returns this with a description for the declarations, which should name its columns. */
  public SqlStatement description(String description) {
    return new SqlStatement(sql, requireNonNull(description, "description"));
  }

  /**
   * Returns this with a type for a parameter, which then may not be null.
   *
   * @throws IllegalArgumentException if the guest has no such parameter to pass
   */
  public SqlStatement parameter(String name, SqlType type) {
    return new SqlStatement(
        sql.with(new Parameter(name, requireNonNull(type), false)), description);
  }

  /** As {@link #parameter}, for one that is {@code NULL} when it is null or left out. */
  public SqlStatement optionalParameter(String name, SqlType type) {
    return new SqlStatement(sql.with(new Parameter(name, requireNonNull(type), true)), description);
  }
}
