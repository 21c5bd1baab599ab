/** Outbound HTTP for guests. Start at {@link dev.cloche.bindings.http.Fetch}. */
package dev.cloche.bindings.http;
