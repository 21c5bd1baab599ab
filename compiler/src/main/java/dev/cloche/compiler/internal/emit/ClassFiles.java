package dev.cloche.compiler.internal.emit;

import static org.objectweb.asm.Type.VOID_TYPE;

import dev.cloche.compiler.internal.ir.StaticMethod;
import dev.cloche.compiler.spi.InvalidModuleException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.InstructionAdapter;

/** The classes being written. */
final class ClassFiles {
  static final String OBJECT = "java/lang/Object";

  private final Map<String, ClassWriter> open = new HashMap<>();
  private final Map<String, byte[]> finished = new TreeMap<>();

  private final int methodAccess;

  /** Methods are public if other modules, which have other class loaders, are to call them. */
  ClassFiles(boolean isLinkable) {
    methodAccess = Opcodes.ACC_STATIC | (isLinkable ? Opcodes.ACC_PUBLIC : 0);
  }

  boolean has(String internalName) {
    return open.containsKey(internalName) || finished.containsKey(binaryName(internalName));
  }

  /** Opens a class with a constructor, for one whose instances matter. */
  ClassWriter instantiable(String name, String... interfaces) {
    ClassWriter writer = open(name, interfaces);
    var code =
        new InstructionAdapter(writer.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null));
    code.load(0, InstructionAdapter.OBJECT_TYPE);
    code.invokespecial(OBJECT, "<init>", "()V", false);
    code.areturn(VOID_TYPE);
    code.visitMaxs(0, 0);
    return writer;
  }

  /** Adds a static method to its class, which is opened if need be. */
  void define(StaticMethod method, Consumer<InstructionAdapter> body) {
    ClassWriter writer =
        open.containsKey(method.owner()) ? open.get(method.owner()) : open(method.owner());
    var code =
        new InstructionAdapter(
            writer.visitMethod(methodAccess, method.name(), method.descriptor(), null, null));
    body.accept(code);
    code.visitMaxs(0, 0);
  }

  /** Turns the open classes to bytes, which frees their writers. */
  void closeAll() {
    try {
      open.forEach((name, writer) -> finished.put(binaryName(name), writer.toByteArray()));
    } catch (ClassTooLargeException | MethodTooLargeException e) {
      throw new InvalidModuleException(
          "The module has a function that is too complex to compile.", e);
    }
    open.clear();
  }

  Map<String, byte[]> finish() {
    closeAll();
    return finished;
  }

  private ClassWriter open(String name, String... interfaces) {
    var writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC;
    writer.visit(Opcodes.V17, access, name, null, OBJECT, interfaces);
    open.put(name, writer);
    return writer;
  }

  private static String binaryName(String internalName) {
    return internalName.replace('/', '.');
  }
}
