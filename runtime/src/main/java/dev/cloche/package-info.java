/**
 * Runs untrusted code, each call in a fresh WebAssembly isolate. Start at {@link
 * dev.cloche.Sandbox}.
 */
package dev.cloche;
