package dev.cloche;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Launcher;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.language.Build;
import dev.cloche.spi.language.Guest;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.Installer;
import dev.cloche.spi.language.Language;
import dev.cloche.spi.language.Step;
import dev.cloche.spi.language.SystemState;
import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Layout;
import dev.cloche.spi.wasm.Memory;
import dev.cloche.spi.wasm.Registers;
import dev.cloche.spi.wasm.Snapshot;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/**
 * A language that needs no build. Its guest is Java code that obeys commands, which are separated
 * by semicolons, and keeps its place and one counter in its instance's memory.
 */
public final class Puppet implements Language.Interpreted {
  private static final int COUNTER = 0;
  private static final int PLACE = 4;
  private static final int CODE_LENGTH = 8;
  private static final int CODE = 12;
  private static final Image IMAGE =
      new Image(
          (reference, arguments, signature, stackBytes, instance) -> 0,
          new Layout(
              List.of(),
              new int[] {1},
              Map.of(),
              Map.of(),
              Optional.empty(),
              0,
              1,
              List.of(),
              List.of(),
              List.of(),
              List.of()),
          new Snapshot(
              Memory.WASM_PAGE_BYTES,
              new byte[0],
              new Registers(new long[0], 0, List.of(), new BitSet(), List.of(), List.of())));

  private final Image image;
  private final Build build = new PuppetBuild();

  public Puppet() {
    this(IMAGE);
  }

  private Puppet(Image image) {
    this.image = image;
  }

  @Override
  public Build build() {
    return build;
  }

  private static final class PuppetBuild implements Build {
    @Override
    public int abi() {
      return 1;
    }

    @Override
    public List<Part> parts() {
      return List.of(new Part("strings", Map.of("long", () -> new byte[5000])));
    }

    @Override
    public SystemState.Saved readSystem(StateReader in) {
      throw StateReader.damaged("a puppet has no files");
    }

    @Override
    public List<Interpreted> open(Stored other) {
      return List.of(new Puppet(other.start(IMAGE, number -> null)));
    }
  }

  static Job job(String commands) {
    return Job.of("puppet", commands);
  }

  @Override
  public String name() {
    return "puppet";
  }

  @Override
  public List<String> aliases() {
    return List.of();
  }

  @Override
  public Image image() {
    return image;
  }

  @Override
  public List<String> samples() {
    return List.of();
  }

  @Override
  public Launcher launcher() {
    return new Launcher(name(), Map.of(), List.of("puppet"));
  }

  @Override
  public List<Interpreted> withLibraries(
      List<Path> paths, List<String> preloaded, Installer installer) {
    return List.of(this);
  }

  @Override
  public Guest attach(Instance instance, Host host) {
    return new Obedient(instance, host);
  }

  private record Obedient(Instance memory, Host host) implements Guest {
    @Override
    public Step start(Program program) {
      byte[] code = program.subject().getBytes(UTF_8);
      memory.write(CODE, code);
      memory.writeInt(CODE_LENGTH, code.length);
      memory.writeInt(PLACE, 0);
      return program.mode() == Program.Mode.CHECK
          ? new Step.Finished(Outcome.ok(Value.NULL))
          : resume();
    }

    @Override
    public Step resume() {
      String[] commands = memory.readString(CODE, memory.readInt(CODE_LENGTH)).split(";", -1);
      while (memory.readInt(PLACE) < commands.length) {
        String[] words = commands[memory.readInt(PLACE)].strip().split(" ", 2);
        memory.writeInt(PLACE, memory.readInt(PLACE) + 1);
        Step step = obey(words[0], words[words.length - 1]);
        if (step != null) {
          return step;
        }
      }
      return new Step.Finished(Outcome.ok(Value.of(memory.readInt(COUNTER), 100)));
    }

    private Step obey(String command, String argument) {
      switch (command) {
        case "count" -> memory.writeInt(COUNTER, memory.readInt(COUNTER) + 1);
        case "print" -> host.writeStdout(UTF_8.encode(argument));
        case "sleep" -> host.sleep(Long.parseLong(argument) * 1_000_000);
        case "doze" ->
            new CompletableFuture<>()
                .completeOnTimeout(0, Long.parseLong(argument), TimeUnit.MILLISECONDS)
                .join();
        case "hold" -> host.reserveHeap(Long.parseLong(argument));
        case "call" -> call(argument);
        case "ask" -> {
          host.calls().start(Value.parse(argument.replace('\'', '"')));
          return new Step.Waiting(Step.Waiting.FOREVER);
        }
        case "hear" -> {
          String reply = host.calls().takeReply();
          if (reply == null) {
            memory.writeInt(PLACE, memory.readInt(PLACE) - 1);
            return new Step.Waiting(Step.Waiting.FOREVER);
          }
          host.writeStdout(
              UTF_8.encode(reply + host.args() + host.env() + host.limits().hostCalls()));
        }
        case "spawn" -> throw Halt.needsContainer("Spawning");
        case "spin" -> LongStream.generate(() -> 1).forEach(memory::pay);
        case "rows" -> echoRows();
        case "await" -> {
          return new Step.Waiting(Long.parseLong(argument) * 1_000_000);
        }
        case "throw" -> {
          return new Step.Finished(Outcome.failed(GuestError.of("Thrown", argument)));
        }
        default -> throw new IllegalArgumentException(command);
      }
      return null;
    }

    private void call(String request) {
      host.calls().start(Value.parse(request.replace('\'', '"')));
      String reply;
      while ((reply = host.calls().takeReply()) == null) {
        host.calls().awaitReply(Long.MAX_VALUE);
      }
      host.writeStdout(UTF_8.encode(reply));
    }

    private void echoRows() {
      String row = host.nextRow(null);
      while (row != null) {
        row = host.nextRow(Outcome.ok(Value.parse(row)));
      }
    }
  }
}
