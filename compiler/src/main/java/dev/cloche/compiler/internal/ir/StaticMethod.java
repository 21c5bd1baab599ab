package dev.cloche.compiler.internal.ir;

import org.objectweb.asm.commons.InstructionAdapter;

/** The name of a static method, as the class file format spells it. */
public record StaticMethod(String owner, String name, String descriptor) {
  /** Emits a call. */
  public void invoke(InstructionAdapter code) {
    code.invokestatic(owner, name, descriptor, false);
  }
}
