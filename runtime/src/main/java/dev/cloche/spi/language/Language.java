package dev.cloche.spi.language;

import dev.cloche.spi.call.Launcher;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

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

    /** Returns this language with libraries that its programs can import. */
    Interpreted withLibraries(List<Path> libraries, Function<Setup, Setup.Ending> runner)
        throws IOException;

    /** Returns a program that loads modules, for a snapshot to be taken after it. */
    String preloading(List<String> modules);

    /**
     * Returns the languages that start from such a snapshot: this one, and any other that shares
     * its interpreter and libraries.
     */
    List<Interpreted> startingFrom(Image image);
  }

  /** A language whose programs are binary, each becoming an image of its own. */
  interface Compiled extends Language {
    /** Compiles a program, or recalls it. This is part of the call, and may {@link Halt} it. */
    Image imageOf(Program program, Host host);
  }
}
