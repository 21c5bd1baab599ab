/**
 * E2B's sandboxes, apart from how requests travel. One is a {@link
 * dev.cloche.server.internal.e2b.Keeper}, with a session for each of its contexts or else a
 * workspace. So any server on the database can serve it.
 */
package dev.cloche.server.internal.e2b;
