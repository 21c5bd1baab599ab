package dev.cloche.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** HotSpot never compiles a method over 8,000 bytes, so no bundled guest may have one. */
class GeneratedMethodsTest {
  @ParameterizedTest
  @ValueSource(strings = {"dev.cloche.javascript.image.QuickJs", "dev.cloche.python.image.CPython"})
  void noMethodIsTooLargeToCompile(String entryClass) throws Exception {
    Path source =
        Path.of(
            Class.forName(entryClass).getProtectionDomain().getCodeSource().getLocation().toURI());
    String folder = entryClass.substring(0, entryClass.lastIndexOf('.')).replace('.', '/');
    Map<String, Integer> sizes = new HashMap<>();
    try (var jar = Files.isDirectory(source) ? null : FileSystems.newFileSystem(source);
        Stream<Path> files =
            Files.list(jar == null ? source.resolve(folder) : jar.getPath(folder))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        measure(new ClassReader(Files.readAllBytes(file)), sizes);
      }
    }
    assertThat(sizes).hasSizeGreaterThan(1000);
    assertThat(sizes.entrySet().stream().filter(method -> method.getValue() > 8000)).isEmpty();
  }

  private static void measure(ClassReader reader, Map<String, Integer> sizes) {
    // ASM keeps a method's length to itself, but a label after the last instruction has it.
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, new ClassWriter(0)) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return new MethodVisitor(
                api, super.visitMethod(access, name, descriptor, signature, exceptions)) {
              @Override
              public void visitMaxs(int maxStack, int maxLocals) {
                var end = new Label();
                visitLabel(end);
                sizes.put(reader.getClassName() + "." + name, end.getOffset());
              }
            };
          }
        },
        0);
  }
}
