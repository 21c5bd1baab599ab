package dev.cloche.spi.wasm;

import static java.util.Objects.requireNonNull;

import dev.cloche.spi.call.Halt;
import dev.cloche.spi.wasm.Layout.Callee;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A running module: the one context object that generated code passes around. One thread uses it at
 * a time, between {@link #attach} and {@link #restore}.
 */
public final class Instance extends Memory {
  /** The stack that a thread needs to run guests. */
  public static final long THREAD_STACK_BYTES = 96L << 20;

  /** The stack of a thread that a guest starts. */
  public static final long SIDE_THREAD_STACK_BYTES = 16L << 20;

  /** The most results that a function may have, and the most values in an exception. */
  public static final int MAX_VALUES = 120;

  /** What guest frames may take, by the compiler's estimate. The rest is for host calls. */
  private static final int GUEST_STACK_BYTES = 72 << 20;

  /** Where a guest is warned, so that it can raise an error of its own before the limit. */
  private static final int DEEP_STACK_BYTES = 64 << 20;

  /** A side thread's count starts this far before the warning, and may go this far past it. */
  private static final int SIDE_ROOM_BYTES = 3 << 20;

  private static final int SIDE_GRACE_BYTES = 1 << 20;

  private static final int BYTES_PER_FUEL = 64;
  private static final Object[] NO_HOSTS = {};

  /** What is left of the current slice. */
  long fuel;

  int stackPointer;

  /** The stack in use when the guest last called the host, from which a call back in goes on. */
  int stackBytes;

  final long[] globals;
  final Tables tables;
  final Links links = new Links();
  final BitSet droppedSegments = new BitSet();

  /** A function's results after its first, or the payload of the exception in flight. */
  final long[] values = new long[MAX_VALUES];

  /**
   * Calls with more stack in use are watched. Once the stack has been deep, all are until it is
   * shallow.
   */
  int watchedAbove = DEEP_STACK_BYTES;

  int thrownTag;
  ExceptionStore exceptions = ExceptionStore.of(List.of());
  Object[] hosts = NO_HOSTS;

  private final Image image;
  private @Nullable Supervisor supervisor;
  private @Nullable StackWatcher stackWatcher;
  private long fuelGranted;

  // The C stack of the side thread that is running. The first thread has none.
  private int sideStackLow;
  private int sideStackHigh;

  /** The heap reserved for tables, links and exceptions since {@link #attach}. */
  private long sideHeapBytes;

  static {
    // A stack overflow in a static initialiser would break its class for every tenant.
    MemoryOps.initialize();
    InterpreterMemoryOps.initialize();
    requireNonNull(Thrown.INSTANCE);
  }

  /** Makes an instance in the image's starting state. */
  public Instance(Image image) {
    super(image.snapshot());
    this.image = image;
    Registers registers = image.snapshot().registers();
    globals = new long[registers.globals().length];
    tables = new Tables(registers.tables().size());
    restoreRegisters(registers);
  }

  private Instance(Instance lender) {
    image = lender.image;
    globals = new long[lender.globals.length];
    tables = new Tables(image.snapshot().registers().tables().size());
    takeArrayOf(lender, true);
  }

  /** The image that this is an instance of. */
  public Image image() {
    return image;
  }

  /** Puts the instance under a supervisor, and starts counting fuel from zero. */
  public void attach(Supervisor supervisor) {
    attach(supervisor, 0);
  }

  /** The same, for a guest that has used fuel in another instance. */
  public void attach(Supervisor supervisor, long fuelUsed) {
    this.supervisor = supervisor;
    fuel = 0;
    fuelGranted = fuelUsed;
  }

  /** Supplies one object for each host class that the module was compiled against, in order. */
  public void link(Object... hosts) {
    this.hosts = hosts;
  }

  /** Is told when the guest has little of the JVM's stack left. */
  public interface StackWatcher {
    /** Called before each call that is made with little left. */
    void onDeep(int stackPointer);

    /** Called before the guest's first call after it has plenty again. */
    void onShallow();
  }

  /** Sets the watcher, until {@link #restore}. */
  public void watchStack(StackWatcher watcher) {
    stackWatcher = watcher;
  }

  /**
   * Calls a function with the raw bits of its arguments, and returns those of its first result.
   *
   * @throws Trap if the guest faults
   * @throws Thrown if the guest throws an exception and does not catch it
   * @throws Halt if the call is ended from outside
   */
  public long call(Callee callee, long... arguments) {
    int callerStackBytes = stackBytes;
    try {
      return moduleOf(callee.reference())
          .code
          .invoke(callee.reference(), arguments, callee.signature(), callerStackBytes, this);
    } catch (StackOverflowError e) {
      throw ControlOps.stackExhausted();
    } finally {
      stackBytes = callerStackBytes;
    }
  }

  /** Notes the running thread's stacks as it is switched from. The result brings them back. */
  public Runnable suspendStack() {
    int pointer = stackPointer;
    int used = stackBytes;
    int low = sideStackLow;
    int high = sideStackHigh;
    int watched = watchedAbove;
    StackWatcher watcher = stackWatcher;
    return () -> {
      stackPointer = pointer;
      stackBytes = used;
      sideStackLow = low;
      sideStackHigh = high;
      watchedAbove = watched;
      stackWatcher = watcher;
    };
  }

  /**
   * Begins the stacks of a thread that the guest has started. Its C stack is a block of its heap.
   */
  public void beginSideStack(int low, int high, StackWatcher watcher) {
    stackPointer = high;
    stackBytes = DEEP_STACK_BYTES - SIDE_ROOM_BYTES;
    sideStackLow = low;
    sideStackHigh = high;
    watchedAbove = DEEP_STACK_BYTES;
    stackWatcher = watcher;
  }

  /** The function at an index of the first table, which is what a C function pointer is. */
  public Callee calleeAt(int index) {
    int reference = TableOps.callee(index, 0, this);
    return new Callee(moduleOf(reference).signatureOf(reference), reference);
  }

  /** The type of a function, in whichever module it is. */
  public Layout.Signature typeOf(Callee callee) {
    return moduleOf(callee.reference()).layout.signatures().get(callee.signature());
  }

  /** Calls an exported function by name. */
  public long call(String export, long... arguments) {
    return call(image.layout().function(export), arguments);
  }

  /** The bits of a later result of the last call, or of a value of the last exception. */
  public long value(int index) {
    return values[index];
  }

  /** The tag of the last exception. */
  public int thrownTag() {
    return thrownTag;
  }

  /** The bits of a global. */
  public long global(int index) {
    return globals[index];
  }

  /** The fuel burned since {@link #attach}. */
  public long fuelUsed() {
    return fuelGranted - fuel;
  }

  /** What the guest counts against its memory cap. It only grows during a call. */
  public long footprintBytes() {
    return size + tables.bytes() + exceptions.bytes() + links.bytes() - image.preloadedBytes();
  }

  @Override
  public void payForBytes(long byteCount) {
    pay(byteCount / BYTES_PER_FUEL);
  }

  /** Charges fuel. This is also where the deadline and cancellation reach the guest. */
  public void pay(long units) {
    fuel -= units;
    if (fuel < 0) {
      refuel();
    }
  }

  /** How many side modules are linked. */
  public int linkCount() {
    return links.all().size();
  }

  /** Returns the links and the tables to their starting state. No linked code may be running. */
  public void unlinkAll() {
    Registers initial = image.snapshot().registers();
    links.restore(initial.links());
    tables.restore(initial.tables());
  }

  /** Captures the whole state. The guest must not be running. */
  public Snapshot snapshot() {
    return new Snapshot(size(), contents(), registers());
  }

  /**
   * Captures how the state differs from the image's. The guest must not be running.
   *
   * @param reserveHeap is told the delta's size before it is made
   */
  public Delta delta(LongConsumer reserveHeap) {
    return Delta.of(this, registers(), stackPointer, reserveHeap);
  }

  /** The same for a guest that is within a host call, and may have data anywhere in its stack. */
  public Delta liveDelta(LongConsumer reserveHeap) {
    return Delta.of(this, registers(), 0, reserveHeap);
  }

  /**
   * Gives the array of a guest that is within a host call to a new instance, which must be
   * restored.
   */
  public Instance lendArray() {
    return new Instance(this);
  }

  /** Undoes {@link #lendArray}, with the array of an attached instance in the starting state. */
  public void takeArrayOf(Instance donor, Delta liveDelta) {
    donor.apply(liveDelta);
    takeArrayOf(donor, false);
  }

  /** Takes an attached instance from the image's starting state to a delta's, for no fuel. */
  public void apply(Delta delta) {
    if (delta.memoryBytes > size) {
      enlarge(delta.memoryBytes);
    }
    delta.writeTo(this);
    restoreRegisters(delta.registers);
  }

  /** Returns to the image's starting state, and forgets the last call's supervisor and hosts. */
  public void restore() {
    restoreMemory(image.snapshot());
    restoreRegisters(image.snapshot().registers());
    detach();
  }

  /** Gives back all reserved heap but the memory's array. For an instance that is not restored. */
  public void detach() {
    if (sideHeapBytes > 0) {
      supervisor().releaseHeap(sideHeapBytes);
      sideHeapBytes = 0;
    }
    supervisor = null;
    stackWatcher = null;
    watchedAbove = DEEP_STACK_BYTES;
    hosts = NO_HOSTS;
  }

  /** The module that a reference or a tag belongs to. */
  CallTable moduleOf(int referenceOrTag) {
    int number = SideModule.numberOf(referenceOrTag);
    if (number == 0) {
      return image.calls;
    }
    Link link = links.find(number);
    if (link == null) {
      throw TableOps.badCallee(referenceOrTag);
    }
    return link.module().image().calls;
  }

  /** Enlarges the memory to a size that the supervisor has allowed. */
  void enlarge(int newSize) {
    enlarge(newSize, image.preloadedBytes(), supervisor());
  }

  void watchStackAt(int usedBytes) {
    if (usedBytes <= DEEP_STACK_BYTES) {
      if (usedBytes
          < (sideStackHigh == 0 ? DEEP_STACK_BYTES / 2 : DEEP_STACK_BYTES - SIDE_ROOM_BYTES / 2)) {
        watchedAbove = DEEP_STACK_BYTES;
        requireNonNull(stackWatcher).onShallow();
      }
      return;
    }
    if (usedBytes
        > (sideStackHigh == 0 ? GUEST_STACK_BYTES : DEEP_STACK_BYTES + SIDE_GRACE_BYTES)) {
      throw ControlOps.stackExhausted();
    }
    if (stackWatcher != null) {
      // The watcher calls the guest from the stack of its last host call, which is not this one's.
      watchedAbove = DEEP_STACK_BYTES;
      stackWatcher.onDeep(stackPointer);
      watchedAbove = -1;
    }
  }

  boolean isInSideStack(int address) {
    return address > sideStackLow && address <= sideStackHigh;
  }

  void refuel() {
    long used = fuelUsed();
    fuel = supervisor().refuel(used);
    fuelGranted = used + fuel;
  }

  /** Whether the footprint may grow by {@code extraBytes}. Usually a refusal ends the call. */
  boolean mayGrow(long extraBytes) {
    if (footprintBytes() + extraBytes <= supervisor().memoryCapBytes()) {
      return true;
    }
    supervisor().memoryCapExceeded();
    return false;
  }

  void reserveSideHeap(long byteCount) {
    supervisor().reserveHeap(byteCount);
    sideHeapBytes += byteCount;
  }

  Supervisor supervisor() {
    return requireNonNull(supervisor, "the instance is not attached");
  }

  private Registers registers() {
    long[] initial = image.snapshot().registers().globals();
    return new Registers(
        Arrays.equals(globals, initial) ? initial : globals.clone(),
        stackPointer,
        tables.share(),
        (BitSet) droppedSegments.clone(),
        exceptions.all(),
        links.share());
  }

  private void restoreRegisters(Registers registers) {
    System.arraycopy(registers.globals(), 0, globals, 0, globals.length);
    stackPointer = registers.stackPointer();
    tables.restore(registers.tables());
    links.restore(registers.links());
    droppedSegments.clear();
    droppedSegments.or(registers.droppedSegments());
    exceptions = ExceptionStore.of(registers.exceptions());
    Arrays.fill(values, 0);
    thrownTag = 0;
    stackBytes = 0;
    sideStackLow = 0;
    sideStackHigh = 0;
  }
}
