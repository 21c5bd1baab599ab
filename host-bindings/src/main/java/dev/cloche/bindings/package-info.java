/**
 * Ready-made capabilities, an audit sink and a rule. A job has none of them unless it is given one.
 */
@NullMarked
package dev.cloche.bindings;

import org.jspecify.annotations.NullMarked;
