package dev.cloche.server.internal.cli;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;

/** The standard streams and the environment of the command. */
record Terminal(InputStream in, PrintStream out, PrintStream err, Map<String, String> environment) {
  Terminal(InputStream in, PrintStream out, PrintStream err) {
    this(in, out, err, System.getenv());
  }
}
