/** Outbound HTTP for guests. Start at {@link dev.cloche.bindings.http.Fetch}. */
@NullMarked
package dev.cloche.bindings.http;

import org.jspecify.annotations.NullMarked;
