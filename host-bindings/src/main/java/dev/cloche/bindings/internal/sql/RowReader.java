package dev.cloche.bindings.internal.sql;

import dev.cloche.RefusalException;
import dev.cloche.bindings.internal.JsonText;
import dev.cloche.spi.support.Units;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies one answer's rows into plain values, and stops at its caps. */
final class RowReader {
  private final String statementName;
  private final int maxRows;
  private final long maxBytes;
  private final Connection connection;
  private @Nullable Integer moneyScale;

  RowReader(String statementName, int maxRows, long maxBytes, Connection connection) {
    this.connection = connection;
    this.statementName = statementName;
    this.maxRows = maxRows;
    this.maxBytes = maxBytes;
  }

  List<Map<String, @Nullable Object>> read(ResultSet cursor, boolean storesUpperCase)
      throws SQLException {
    List<String> labels = labelsOf(cursor.getMetaData(), storesUpperCase);
    List<Map<String, @Nullable Object>> rows = new ArrayList<>();
    long bytes = 1;
    while (cursor.next()) {
      if (rows.size() == maxRows) {
        throw tooMuch(maxRows + " rows");
      }
      Map<String, @Nullable Object> row = new LinkedHashMap<>();
      for (int i = 0; i < labels.size(); i++) {
        row.put(labels.get(i), cell(cursor, i + 1));
      }
      bytes += JsonText.exact(row).bytes() + 1L;
      checkSize(bytes);
      rows.add(row);
    }
    return rows;
  }

  /** Unquoted names come out in lower case, so that a program works on either kind of database. */
  private List<String> labelsOf(ResultSetMetaData columns, boolean storesUpperCase)
      throws SQLException {
    List<String> labels = new ArrayList<>();
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      String label = columns.getColumnLabel(column);
      if (storesUpperCase && label.equals(label.toUpperCase(Locale.ROOT))) {
        label = label.toLowerCase(Locale.ROOT);
      }
      if (labels.contains(label)) {
        throw new IllegalStateException(
            statementName + " has two columns named " + label + "; rename one with AS");
      }
      labels.add(label);
    }
    return labels;
  }

  private @Nullable Object cell(ResultSet cursor, int column) throws SQLException {
    Class<?> temporal = temporalClassOf(cursor.getMetaData(), column);
    if (temporal != null) {
      return cursor.getObject(column, temporal);
    }
    if (cursor.getMetaData().getColumnTypeName(column).equals("money")) {
      return money(cursor.getString(column));
    }
    Object value = cursor.getObject(column);
    if (value instanceof Clob text) {
      return text.getSubString(1, checkSize(text.length()));
    }
    if (value instanceof Blob bytes) {
      return bytes.getBytes(1, checkSize(bytes.length()));
    }
    if (value instanceof Array array) {
      return elementsOf(array);
    }
    boolean isJson = cursor.getMetaData().getColumnTypeName(column).equalsIgnoreCase("json");
    if (value == null
        || value instanceof Number
        || value instanceof Boolean
        || (value instanceof byte[] && !isJson)) {
      return value;
    }
    // A driver's own object is never serialised: its properties could lead to the connection.
    return cursor.getString(column);
  }

  /** PostgreSQL writes it in its own locale, such as "-$1,234.50", which its driver cannot read. */
  private @Nullable BigDecimal money(@Nullable String text) throws SQLException {
    if (text == null) {
      return null;
    }
    if (moneyScale == null) {
      try (Statement statement = connection.createStatement();
          ResultSet row = statement.executeQuery("select scale(0::money::numeric)")) {
        row.next();
        moneyScale = row.getInt(1);
      }
    }
    var amount = new BigDecimal(new BigInteger(text.replaceAll("\\D", "")), moneyScale);
    return text.matches(".*[-(\u2212].*") ? amount.negate() : amount;
  }

  private List<@Nullable Object> elementsOf(Array array) throws SQLException {
    List<@Nullable Object> elements = new ArrayList<>();
    try (ResultSet cursor = array.getResultSet()) {
      while (cursor.next()) {
        elements.add(cell(cursor, 2));
        checkSize(elements.size());
      }
    }
    return elements;
  }

  /** The classes of {@code java.sql} would pass through the host's time zone. */
  private static @Nullable Class<?> temporalClassOf(ResultSetMetaData columns, int column)
      throws SQLException {
    // PostgreSQL's driver tells types with a zone from those without by name alone.
    boolean hasZone = columns.getColumnTypeName(column).endsWith("tz");
    return switch (columns.getColumnType(column)) {
      case Types.DATE -> LocalDate.class;
      case Types.TIME -> hasZone ? OffsetTime.class : LocalTime.class;
      case Types.TIME_WITH_TIMEZONE -> OffsetTime.class;
      case Types.TIMESTAMP -> hasZone ? OffsetDateTime.class : LocalDateTime.class;
      case Types.TIMESTAMP_WITH_TIMEZONE -> OffsetDateTime.class;
      default -> null;
    };
  }

  private int checkSize(long bytes) {
    if (bytes > Math.min(maxBytes, Integer.MAX_VALUE)) {
      throw tooMuch(Units.bytes(maxBytes));
    }
    return (int) bytes;
  }

  private RefusalException tooMuch(String cap) {
    return new RefusalException(
        "The answer of " + statementName + " has more than " + cap + ". Ask for less at a time.");
  }
}
