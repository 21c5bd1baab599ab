package dev.cloche.spi.language;

import dev.cloche.InvalidJobException;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.call.Launcher;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A guest language, found with {@link java.util.ServiceLoader}. Each sandbox has its own instance.
 */
public interface Language {
  /** Its name, in lower case. */
  String name();

  /** Its other names, in lower case. */
  List<String> aliases();

  /** Links an instance of its image to one call's host. */
  Guest attach(Instance instance, Host host);

  /** A language whose programs are text, run by an interpreter in one image. */
  interface Interpreted extends Language {
    /**
     * The path that a program runs under. It can be read there, though it is not among the files.
     */
    default String mainFile() {
      return "";
    }

    /**
     * The image that each call starts from. It is loaded on first use, and then always the same.
     */
    Image image();

    /**
     * Programs that do ordinary work of many kinds, for HotSpot to learn the interpreter's paths
     * from.
     */
    List<String> samples();

    /** How its programs run in a container. */
    Launcher launcher();

    /**
     * An image in which more is loaded. Guests that last, as a session's does, start from this one.
     */
    default Image fullImage() {
      return image();
    }

    /** Whether the jobs of both can share a session. It loads neither. */
    default boolean sharesInterpreterWith(Interpreted other) {
      return name().equals(other.name());
    }

    /** What its stored guests depend on. It is always the same object. */
    default Build build() {
      throw new InvalidJobException("language", name() + " cannot be stored");
    }

    /** Whichever of the two suits a fresh call. */
    default Image imageFor(Program program, JobFiles files) {
      return image();
    }

    /** Its libraries' names, each with its version if that is known. */
    default List<String> libraries() {
      return List.of();
    }

    /**
     * Returns this language with libraries that its programs can import, and any other language
     * that shares its interpreter.
     *
     * @param preloaded modules to load into the image
     */
    List<Interpreted> withLibraries(List<Path> paths, List<String> preloaded, Installer installer)
        throws IOException;
  }

  /** A language whose programs are binary, each becoming an image of its own. */
  interface Compiled extends Language {
    /** Compiles a program, or recalls it. This is part of the call, and may {@link Halt} it. */
    Image imageOf(Program program, Host host);
  }
}
