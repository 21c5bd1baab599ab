/**
 * Work that the host does for an interpreter, since it has the data or is much quicker. None of it
 * reaches outside the process, and all of it is paid for with the call's fuel, time and memory.
 */
package dev.cloche.services.spi;
