/** What a platform for containers must offer. It may change in any release. */
package dev.cloche.containers.spi;
