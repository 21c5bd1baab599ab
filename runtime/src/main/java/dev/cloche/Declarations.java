package dev.cloche;

/**
 * What a job's bindings look like to a program, ready to put in a prompt.
 *
 * @param typescript declarations for JavaScript and TypeScript
 * @param python stubs for Python
 */
public record Declarations(String typescript, String python) {}
