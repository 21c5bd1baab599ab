/** What a language gives the runtime, and gets from it. It may change in any release. */
package dev.cloche.spi.language;
