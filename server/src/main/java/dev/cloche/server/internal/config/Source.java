package dev.cloche.server.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;

/** A configuration file, and the surroundings that its values may refer to. */
record Source(Path file, Map<String, String> environment) {
  private static final int MAX_BYTES = 2 << 20;

  Path resolve(String path) {
    return file.toAbsolutePath().resolveSibling(path);
  }

  ConfigException error(int line, int column, String problem) {
    return new ConfigException(file + ":" + line + ":" + column + ": " + problem);
  }

  /** Reads text alike whichever system's editor saved it. */
  static String readText(Path path, Function<String, ConfigException> error) {
    try (InputStream in = Files.newInputStream(path)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw error.apply("the file is larger than 2 MiB");
      }
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.substring(text.startsWith("\uFEFF") ? 1 : 0).replace("\r\n", "\n");
    } catch (IOException e) {
      throw error.apply(describe(e));
    }
  }

  /** Leaves the path out, in case a secret was written in its place. */
  static String describe(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "there is no such file or folder";
    }
    if (failure instanceof CharacterCodingException) {
      return "the file is not UTF-8 text; save it as UTF-8";
    }
    return failure instanceof AccessDeniedException
        ? "access to the file is denied"
        : "the file cannot be opened";
  }

  @Override
  public String toString() {
    return file.toString();
  }
}
