package dev.cloche.server.internal.config;

import dev.cloche.Binding;
import dev.cloche.bindings.Sql;
import dev.cloche.bindings.SqlStatement;
import dev.cloche.bindings.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** One binding under the {@code sql} key. */
record SqlSection(Node node) {
  private static final String OPTIONAL = "optional ";
  private static final List<String> TYPE_NAMES =
      Stream.of(SqlType.values()).map(type -> type.name().toLowerCase(Locale.ROOT)).toList();

  Binding binding(Databases databases) {
    node.allowOnly("database", "description", "statements", "maxRows", "maxBytes");
    Node statements = node.get("statements");
    Sql sql = Sql.over(databases.named(node.get("database")));
    sql = node.apply("maxRows", sql, (it, value) -> it.maxRows(value.count()));
    sql = node.apply("maxBytes", sql, (it, value) -> it.maxBytes(value.bytes()));
    for (Map.Entry<String, Node> statement : statements.members().entrySet()) {
      sql = sql.statement(statement.getKey(), statementOf(statement.getValue()));
    }
    return node.apply(
        "description", statements.check(sql::binding), (it, value) -> it.description(value.text()));
  }

  private static SqlStatement statementOf(Node node) {
    if (node.content() instanceof Node.Scalar) {
      return parse(node);
    }
    node.allowOnly("sql", "description", "parameters");
    SqlStatement statement =
        node.apply(
            "description", parse(node.get("sql")), (it, value) -> it.description(value.text()));
    for (Map.Entry<String, Node> parameter : node.membersOf("parameters").entrySet()) {
      statement = withParameter(statement, parameter.getKey(), parameter.getValue());
    }
    return statement;
  }

  private static SqlStatement parse(Node text) {
    return text.check(() -> SqlStatement.of(text.text()));
  }

  private static SqlStatement withParameter(SqlStatement statement, String name, Node declared) {
    boolean isOptional = declared.text().startsWith(OPTIONAL);
    String typeName = declared.text().substring(isOptional ? OPTIONAL.length() : 0);
    if (!TYPE_NAMES.contains(typeName)) {
      throw declared.error(
          "must be one of " + String.join(", ", TYPE_NAMES) + ", perhaps after the word optional");
    }
    SqlType type = SqlType.valueOf(typeName.toUpperCase(Locale.ROOT));
    return declared.check(
        () ->
            isOptional ? statement.optionalParameter(name, type) : statement.parameter(name, type));
  }
}
