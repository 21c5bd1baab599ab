/**
 * Runs untrusted code, each call in a fresh WebAssembly isolate. Start at {@link
 * dev.cloche.Sandbox}.
 *
 * <p>No parameter or result is null unless it is marked {@code @Nullable}. A setter that is given a
 * bad value throws at once: {@link dev.cloche.InvalidJobException} for a part of a job, and
 * otherwise {@link java.lang.IllegalArgumentException}. Later releases may add constants to enums,
 * default methods to interfaces, fields to JSON, and components to records, whose earlier
 * constructors will stay: so read a record by its methods, and not by a pattern. Messages, fuel
 * counts and seeded sequences are stable only within a release.
 */
@NullMarked
package dev.cloche;

import org.jspecify.annotations.NullMarked;
