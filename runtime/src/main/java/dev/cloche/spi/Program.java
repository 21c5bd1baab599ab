package dev.cloche.spi;

import org.jspecify.annotations.Nullable;

/**
 * What a job runs.
 *
 * @param code source text, unless the language is binary
 * @param module the bytes of a binary language's program. Nothing writes to them
 * @param export the function to call with the input as its arguments, in place of the program
 * @param checkOnly whether to compile it and run none of it
 */
@SuppressWarnings("ArrayRecordComponent")
public record Program(
    String code, byte[] module, @Nullable String export, Value input, boolean checkOnly) {}
