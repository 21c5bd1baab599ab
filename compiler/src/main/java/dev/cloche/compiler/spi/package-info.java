/**
 * Compiles WebAssembly modules to JVM classes, and builds images from them.
 *
 * <p>Unstable: this package joins Cloche's own modules and may change in any release.
 */
package dev.cloche.compiler.spi;
