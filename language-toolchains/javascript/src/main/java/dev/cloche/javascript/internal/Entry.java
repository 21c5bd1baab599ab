package dev.cloche.javascript.internal;

/** The functions that the host calls: the exports of main.js and translator/main.js. */
enum Entry {
  START("start"),
  RESUME("resume"),
  CHECK("check"),
  TRACK_REJECTION("trackRejection"),
  RESOLVE_MODULE("resolveModule"),
  LOAD_MODULE("loadModule"),
  TRANSLATE("translate");

  final String exportName;

  Entry(String exportName) {
    this.exportName = exportName;
  }
}
