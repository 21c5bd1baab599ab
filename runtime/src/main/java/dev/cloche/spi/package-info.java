/**
 * What a language gives the runtime, and gets from it.
 *
 * <p>Unstable: this package joins Cloche's own modules and may change in any release.
 */
package dev.cloche.spi;
