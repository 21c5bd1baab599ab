package dev.cloche.javascript.internal;

import dev.cloche.spi.call.Program;

/** The functions that the host calls: the exports of main.js and translator/main.js. */
enum Entry {
  START("start"),
  RESUME("resume"),
  CHECK("check"),
  START_SCRIPT("startScript"),
  START_CELL("startCell"),
  LOAD("load"),
  CALL("call"),
  BATCH("batch"),
  TRACK_REJECTION("trackRejection"),
  RESOLVE_MODULE("resolveModule"),
  LOAD_MODULE("loadModule"),
  TRANSLATE("translate");

  final String exportName;

  Entry(String exportName) {
    this.exportName = exportName;
  }

  static Entry of(Program.Mode mode) {
    return switch (mode) {
      case RUN -> START;
      case CHECK -> CHECK;
      case SCRIPT -> START_SCRIPT;
      case CELL -> START_CELL;
      case LOAD -> LOAD;
      case CALL -> CALL;
      case BATCH -> BATCH;
    };
  }
}
