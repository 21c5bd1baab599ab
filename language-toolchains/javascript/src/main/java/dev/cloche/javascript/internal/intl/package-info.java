/**
 * {@code Intl}, on ICU4J. The guest reads the options and says what it wants in ICU's own terms.
 * All of that is hostile, so each kind of text has a bound, and only known locales reach ICU's
 * caches.
 */
package dev.cloche.javascript.internal.intl;
