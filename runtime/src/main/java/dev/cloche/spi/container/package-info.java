/** What a container backend gives the runtime, and gets from it. It may change in any release. */
package dev.cloche.spi.container;
