/** Small things that all of Cloche's modules share. It may change in any release. */
package dev.cloche.spi.support;
