/** What a store of durable sessions does. Unstable: for Cloche's other modules. */
package dev.cloche.spi.store;
