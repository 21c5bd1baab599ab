/**
 * Turns guests' state, and the builds that it needs, into bytes and back.
 *
 * <p>State is written as a stream of pieces. The large pieces become <em>chunks</em>, which are
 * named by their contents, so one that has not changed is not written again. The <em>manifest</em>
 * has the small pieces and the chunks' names. Each of them is sealed: compressed, bound to its
 * owner, and encrypted if there is a key.
 */
package dev.cloche.internal.storage;
