/**
 * Compiles a hot JavaScript function from QuickJS's bytecode to a WebAssembly side module.
 *
 * <p>The bytecode comes from a guest, and may be anything. Nothing here is trusted either: the
 * module is validated and metered like any other, so a fault gives a wrong answer in one isolate.
 *
 * <p>What an instruction does is written in C, in {@code src/main/c/hot}. This package only decides
 * where values live and who owns them, and strings the pieces together.
 */
package dev.cloche.javascript.internal.hot;
