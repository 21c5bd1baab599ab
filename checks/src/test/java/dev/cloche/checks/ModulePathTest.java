package dev.cloche.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModulePathTest {
  private static final String MAIN =
      """
      package shop;
      import dev.cloche.*;
      public class Main {
        public record Order(int total) {}
        public interface Orders { Order find(int id); }
        public static void main(String[] args) {
          try (Sandbox sandbox = Sandbox.create()) {
            Job job = Job.of(args[0], args[1]).bind("orders", Binding.of(Orders.class, id -> new Order(id * 6)));
            System.out.print(sandbox.languages() + " " + sandbox.run(job).value(Order.class));
          }
        }
      }""";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      javascript | ts | const id: number = 7; await orders.find(id) | [javascript, typescript]
      python     | py | import tomllib; orders.find(7)              | [python]
      """)
  void anApplicationRequiresOneModule(
      String module, String language, String code, String languages, @TempDir Path folder)
      throws IOException {
    Files.writeString(
        folder.resolve("module-info.java"),
        "module shop { requires dev.cloche." + module + "; exports shop; }");
    Files.writeString(folder.resolve("Main.java"), MAIN);
    Pattern needed =
        Pattern.compile(
            "cloche-(runtime|wasi|"
                + module
                + ")|(runtime|wasi-capabilities|"
                + module
                + ").target|"
                + "language-services|services.target|joda-time|icu4j|"
                + "cloche-compiler|compiler.target|chicory.wasm|ow2.asm|"
                + "jspecify|error_prone_annotations|slf4j-api|com.fasterxml.jackson.(core|datatype)");
    String path =
        Stream.of(Command.CLASS_PATH.split(File.pathSeparator))
            .filter(needed.asPredicate())
            .collect(Collectors.joining(File.pathSeparator));

    Command.run(
            folder,
            List.of(Command.JAVA + "c", "-p", path, "-d", "out", "module-info.java", "Main.java"))
        .succeeded();
    Command main =
        Command.run(
            folder,
            List.of(
                Command.JAVA,
                "-p",
                path + File.pathSeparator + "out",
                "-m",
                "shop/shop.Main",
                language,
                code));

    assertThat(main.succeeded()).isEqualTo(languages + " Order[total=42]");
  }
}
