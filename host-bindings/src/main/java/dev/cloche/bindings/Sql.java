package dev.cloche.bindings;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.cloche.Binding;
import dev.cloche.bindings.internal.Caps;
import dev.cloche.bindings.internal.sql.SqlFunction;
import java.util.Map;
import java.util.TreeMap;
import javax.sql.DataSource;

/**
 * Named statements over a database, each a function of one binding. Immutable.
 *
 * <pre>{@code
 * Binding db = Sql.over(dataSource)
 *     .statement("findOrders", "select id, total from orders where tenant = :tenant and status = :status")
 *     .binding();
 * sandbox.run(Job.javascript("await db.findOrders({status: 'open'})").tenant("acme").bind("db", db));
 * }</pre>
 *
 * <p>A function returns its rows as objects, or else the number of rows that it changed. Each use
 * is one transaction, which is rolled back if it is refused or its call ends first. The guest never
 * supplies SQL text, and sees none of the database's error text.
 */
@CheckReturnValue
public final class Sql {
  private final DataSource dataSource;
  private final Map<String, SqlStatement> statements;
  private final int maxRows;
  private final long maxBytes;

  private Sql(
      DataSource dataSource, Map<String, SqlStatement> statements, int maxRows, long maxBytes) {
    this.dataSource = dataSource;
    this.statements = statements;
    this.maxRows = maxRows;
    this.maxBytes = maxBytes;
  }

  /** Starts with no statements. Each use takes a connection, so the source should be a pool. */
  public static Sql over(DataSource dataSource) {
    return new Sql(requireNonNull(dataSource, "dataSource"), Map.of(), 1000, 1 << 20);
  }

  /** Adds a statement with no description and no types. */
  public Sql statement(String name, String sql) {
    return statement(name, SqlStatement.of(sql));
  }

  /**
   * Adds a statement.
   *
   * @throws IllegalArgumentException if there is one of that name already
   */
  public Sql statement(String name, SqlStatement statement) {
    var all = new TreeMap<>(statements);
    if (all.put(name, requireNonNull(statement, "statement")) != null) {
      throw new IllegalArgumentException("there is already a statement named " + name);
    }
    return new Sql(dataSource, all, maxRows, maxBytes);
  }

  /** Refuses an answer with more rows than this; none is ever cut short. The default is 1,000. */
  public Sql maxRows(int rows) {
    Caps.checkPositive(rows, "maxRows");
    return new Sql(dataSource, statements, rows, maxBytes);
  }

  /**
   * Refuses an answer that is larger than this as JSON. The default is 1 MiB. It does not cover the
   * few rows that a driver has read ahead, or the work that the database does.
   */
  public Sql maxBytes(long bytes) {
    Caps.checkPositive(bytes, "maxBytes");
    return new Sql(dataSource, statements, maxRows, bytes);
  }

  /**
   * Returns the binding, which any number of jobs and tenants may share.
   *
   * @throws IllegalArgumentException if a statement's name cannot name a function
   */
  public Binding binding() {
    Map<String, Binding> functions = new TreeMap<>();
    statements.forEach(
        (name, statement) -> {
          var function = new SqlFunction(name, statement.sql, dataSource, maxRows, maxBytes);
          functions.put(
              name,
              Binding.tool(statement.sql.jsonSchema(), function::call)
                  .description(statement.description));
        });
    return Binding.group(functions);
  }
}
