package dev.cloche.javascript.internal;

import dev.cloche.spi.support.Resources;
import java.util.List;
import java.util.stream.Stream;

/** JavaScript, on QuickJS. */
public final class JavaScript extends QuickJsLanguage {
  /** The language as it is installed, with no libraries. */
  public JavaScript() {}

  JavaScript(QuickJsBuild build) {
    super(build);
  }

  @Override
  public String name() {
    return "javascript";
  }

  @Override
  public List<String> aliases() {
    return List.of("js");
  }

  @Override
  public List<String> samples() {
    return Stream.of("arithmetic", "collections", "objects", "text")
        .map(
            name ->
                Resources.text(JavaScript.class, "/dev/cloche/javascript/samples/" + name + ".js"))
        .toList();
  }
}
