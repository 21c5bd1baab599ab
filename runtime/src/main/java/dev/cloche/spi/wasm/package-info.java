/**
 * The WebAssembly machine: what generated code links against, and what a language drives.
 *
 * <p>Unstable: this package joins Cloche's own modules and may change in any release.
 *
 * <p>The {@code *Ops} classes hold one static method for each instruction that is more than a JVM
 * opcode. It is named after the instruction, and takes its operands, then its immediates, then the
 * instance. References are {@code int}s, with 0 for null.
 */
package dev.cloche.spi.wasm;
