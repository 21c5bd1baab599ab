package dev.cloche.server.internal.cli;

import java.io.InputStream;
import java.io.PrintStream;

/** The standard streams of the command. */
record Terminal(InputStream in, PrintStream out, PrintStream err) {}
