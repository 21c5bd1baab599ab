/**
 * What a guest sees as its system. {@link dev.cloche.wasi.spi.GuestSystem} holds it all, and each
 * language's system calls are a thin face of that.
 *
 * <p>Unstable: this package joins Cloche's own modules and may change in any release.
 */
package dev.cloche.wasi.spi;
