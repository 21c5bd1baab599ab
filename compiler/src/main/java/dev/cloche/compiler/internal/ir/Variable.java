package dev.cloche.compiler.internal.ir;

import org.objectweb.asm.Type;

/** A Wasm local, or a temporary that holds an operand. Ids are dense within a function. */
public record Variable(int id, Type type) {}
