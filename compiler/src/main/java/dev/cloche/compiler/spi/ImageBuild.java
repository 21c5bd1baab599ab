package dev.cloche.compiler.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cloche.spi.language.Host;
import dev.cloche.spi.support.Digests;
import dev.cloche.spi.support.Records;
import dev.cloche.spi.wasm.BundledImage;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.ImageFile;
import dev.cloche.spi.wasm.Instance;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Builds a bundled guest into a module's classes folder: compile, start, snapshot. That is slow, so
 * it is skipped when neither the guest's files nor the code that builds it have changed.
 */
public final class ImageBuild {
  /** Starts a guest, and saves the states that calls will start from. */
  @FunctionalInterface
  public interface Recipe {
    /** Takes the module as instantiation left it. */
    void run(Image instantiated) throws IOException;
  }

  private final Path classes;
  private final Path imageFolder;
  private final CompilerOptions options;

  /** Prepares to write into the package of the options' class, which nothing else may use. */
  public ImageBuild(Path classes, CompilerOptions options) {
    this.classes = classes;
    this.options = options.asInterpreter();
    imageFolder =
        requireNonNull(classes.resolve(options.className().replace('.', '/')).getParent());
  }

  /**
   * Builds, unless that would change nothing.
   *
   * @param guestFiles a folder with every file that the recipe reads
   */
  public void run(Path wasm, Path guestFiles, Recipe recipe) throws IOException {
    run(guestFiles, () -> CompiledModule.compile(Files.readAllBytes(wasm), options), recipe);
  }

  /**
   * The same for a guest that links side modules. It can be read as an {@link InterpreterModule}.
   */
  public void runAsMain(Path wasm, Path guestFiles, Recipe recipe) throws IOException {
    run(
        guestFiles,
        () -> {
          byte[] bytes = Files.readAllBytes(wasm);
          var main = CompiledMainModule.compile(bytes, options);
          writeResource(InterpreterModule.WASM, bytes);
          writeResource(
              InterpreterModule.NAME, InterpreterModule.nameOf(bytes, main).getBytes(UTF_8));
          writeResource(InterpreterModule.SYMBOLS, Records.toJson(main.symbols()));
          return main.module();
        },
        recipe);
  }

  private interface Compilation {
    CompiledModule run() throws IOException;
  }

  private void run(Path guestFiles, Compilation compilation, Recipe recipe) throws IOException {
    Path stamp = classes.resolveSibling("image.sha256");
    String fingerprint = fingerprint(guestFiles);
    if (Files.isDirectory(imageFolder)
        && Files.exists(stamp)
        && Files.readString(stamp).equals(fingerprint)) {
      System.out.println("The guest image is up to date.");
      return;
    }
    Files.deleteIfExists(stamp);
    for (Path stale : filesIn(Files.createDirectories(imageFolder))) {
      Files.delete(stale);
    }
    CompiledModule module = compilation.run();
    writeResource(BundledImage.FINGERPRINT, fingerprint.getBytes(UTF_8));
    for (var type : module.classes().entrySet()) {
      Files.write(classes.resolve(type.getKey().replace('.', '/') + ".class"), type.getValue());
    }
    runOnGuestThread(recipe, module.load(recipe.getClass().getClassLoader()));
    Files.writeString(stamp, fingerprint);
    System.out.println("Built the guest image: " + module.classes().size() + " classes.");
  }

  /** Runs start-up code in a new instance, with no limits. */
  public Instance start(Image from, BiConsumer<Instance, Host> startUp) {
    var instance = new Instance(from);
    var host = new BuildHost();
    instance.attach(host);
    startUp.accept(instance, host);
    return instance;
  }

  /** As {@link #start}, and saves the state that it leaves. */
  public void snapshot(String fileName, Image from, BiConsumer<Instance, Host> startUp)
      throws IOException {
    var file = new ByteArrayOutputStream();
    ImageFile.write(from.startingFrom(start(from, startUp).snapshot()), file);
    writeResource(fileName, file.toByteArray());
  }

  /** Saves a file beside the image. */
  public void writeResource(String name, byte[] contents) throws IOException {
    Path file = imageFolder.resolve(name);
    Files.createDirectories(requireNonNull(file.getParent()));
    Files.write(file, contents);
  }

  private static void runOnGuestThread(Recipe recipe, Image image) throws IOException {
    var task =
        new FutureTask<>(
            () -> {
              recipe.run(image);
              return image;
            });
    new Thread(null, task, "cloche-image-build", Instance.THREAD_STACK_BYTES).start();
    try {
      task.get();
    } catch (ExecutionException | InterruptedException e) {
      throw new IOException("the guest failed to start", e);
    }
  }

  private String fingerprint(Path guestFiles) throws IOException {
    MessageDigest digest = Digests.sha256();
    addFiles(digest, guestFiles);
    addPackage(digest, ImageBuild.class, "dev/cloche/compiler");
    addPackage(digest, Instance.class, "dev/cloche/spi");
    for (Class<?> host : options.hosts()) {
      addPackage(digest, host, host.getPackageName().replace('.', '/'));
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  /** Reads the classes themselves, since a jar of them differs from build to build. */
  private static void addPackage(MessageDigest digest, Class<?> member, String folder)
      throws IOException {
    Path source;
    try {
      source = Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
    if (Files.isDirectory(source)) {
      addFiles(digest, source.resolve(folder));
    } else {
      try (FileSystem jar = FileSystems.newFileSystem(source)) {
        addFiles(digest, jar.getPath(folder));
      }
    }
  }

  private static void addFiles(MessageDigest digest, Path folder) throws IOException {
    for (Path file : filesIn(folder)) {
      digest.update(folder.relativize(file).toString().getBytes(UTF_8));
      digest.update(Files.readAllBytes(file));
    }
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
