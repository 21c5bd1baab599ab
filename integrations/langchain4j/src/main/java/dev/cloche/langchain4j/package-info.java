/**
 * Gives a LangChain4j agent a code tool. Start at {@link dev.cloche.langchain4j.CodeToolProvider}.
 */
@org.jspecify.annotations.NullMarked
package dev.cloche.langchain4j;
