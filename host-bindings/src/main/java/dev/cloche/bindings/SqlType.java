package dev.cloche.bindings;

/** What a guest must pass for a parameter of a {@link SqlStatement}. */
public enum SqlType {
  /** A string. */
  TEXT,
  /** A whole number of any size. */
  INTEGER,
  /** A number, or its digits as a string, which no guest's arithmetic has rounded. */
  DECIMAL,
  /** True or false. */
  BOOLEAN,
  /** An ISO 8601 date, such as {@code 2025-03-01}. */
  DATE,
  /** An ISO 8601 date and time, with an offset for a column that has a time zone. */
  TIMESTAMP,
  /** A {@code Uint8Array}, or Python's {@code bytes}. */
  BYTES,
  /** A UUID as a string. */
  UUID
}
