package dev.cloche.server.internal.config;

/**
 * Where a value is in a configuration.
 *
 * @param path such as {@code http.allow[0].origin}
 */
record Place(Source source, String path, int line, int column) {
  ConfigException error(String problem) {
    return source.error(line, column, path.isEmpty() ? problem : path + ": " + problem);
  }
}
