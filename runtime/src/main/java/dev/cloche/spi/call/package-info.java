/**
 * What goes into a call and comes out of it, for languages and container backends alike. It may
 * change in any release.
 */
package dev.cloche.spi.call;
