package dev.cloche;

/** The limit that ended a call. Later releases may add values. */
public enum Limit {
  /** See {@link Limits#timeout(Duration)}. */
  TIMEOUT("timeout"),
  /** See {@link Limits#compute(Duration)}. */
  COMPUTE("compute"),
  /** See {@link Limits#fuel(long)}. */
  FUEL("fuel"),
  /** See {@link Limits#memoryBytes(long)}. */
  MEMORY("memory"),
  /** The call stack, whose size is fixed. */
  STACK("stack"),
  /** See {@link Limits#outputBytes(long)}. */
  OUTPUT("output"),
  /** See {@link Limits#valueBytes(long)}. */
  VALUE("value"),
  /** See {@link Limits#hostCalls(long)}. */
  HOST_CALLS("hostCalls"),
  /** See {@link Limits#fileBytes(long)}. */
  FILES("files");

  private final String jsonName;

  Limit(String jsonName) {
    this.jsonName = jsonName;
  }

  /** Returns the name used in JSON, such as {@code timeout}. */
  @Override
  public String toString() {
    return jsonName;
  }
}
