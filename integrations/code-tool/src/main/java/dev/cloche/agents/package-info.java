/** The tool with which an agent runs code. Start at {@link dev.cloche.agents.CodeTool}. */
@org.jspecify.annotations.NullMarked
package dev.cloche.agents;
