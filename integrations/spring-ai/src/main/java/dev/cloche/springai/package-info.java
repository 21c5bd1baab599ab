/** Gives a Spring AI agent a code tool. Start at {@link dev.cloche.springai.CodeToolCallback}. */
@org.jspecify.annotations.NullMarked
package dev.cloche.springai;
