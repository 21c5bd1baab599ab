package dev.cloche.python.internal;

import static java.util.Objects.requireNonNull;

import dev.cloche.spi.language.GuestThreads;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Import;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Trap;
import org.jspecify.annotations.Nullable;

/** Gives each of Python's threads a stack and a thread state. scheduler.py says which one runs. */
public final class PythonThreads {
  private static final int C_STACK_BYTES = 256 << 10;
  private static final int SWITCH_FUEL = 500;

  /**
   * CPython asks for signals at every 50th call or turn of a loop. So a tick is some milliseconds.
   * The number is prime, so that ticks seldom keep step with a loop.
   */
  private static final int ASKS_A_TICK = 401;

  private record Stacks(int threadState, int block) {}

  private final CPython python;
  private final Instance instance;
  private final Host host;

  /** Those of a thread that has just ended, and could not free what it stood on. */
  private @Nullable Stacks leftBehind;

  private int asks;

  PythonThreads(CPython python, Host host) {
    this.python = python;
    this.host = host;
    instance = python.instance;
  }

  /** Lets the scheduler switch threads, and returns the number of a signal that is due, or 0. */
  @Import("_Py_CheckEmscriptenSignals_Helper")
  public int tick() {
    if (++asks % ASKS_A_TICK != 0 || python.api("PyErr_Occurred") != 0) {
      return 0;
    }
    return callForNumber(instance.readInt(LowMemory.ON_TICK));
  }

  void setTicking(boolean isTicking) {
    int flag =
        requireNonNull(instance.image().layout().globals().get("Py_EMSCRIPTEN_SIGNAL_HANDLING"));
    instance.writeInt((int) instance.global(flag), isTicking ? 1 : 0);
  }

  /** Takes a function that returns the thread to go on with. Returns the new thread's number. */
  int add(int function) {
    int block = python.api("memalign", 16, C_STACK_BYTES);
    int number = block == 0 ? GuestThreads.REFUSED : host.threads().add(() -> run(function, block));
    if (number == GuestThreads.REFUSED) {
      python.api("free", block);
    } else {
      python.api("Py_IncRef", function);
    }
    return number;
  }

  void switchTo(int number) {
    instance.pay(SWITCH_FUEL);
    int threadState = python.api("PyEval_SaveThread");
    Runnable resumeStack = instance.suspendStack();
    host.threads().switchTo(number);
    resumeStack.run();
    python.api("PyEval_RestoreThread", threadState);
    freeWhatWasLeft();
  }

  private int run(int function, int block) {
    var guard = new StackGuard(python, block, block + C_STACK_BYTES);
    instance.beginSideStack(block, block + C_STACK_BYTES, guard);
    int threadState = python.api("PyThreadState_New", python.api("PyInterpreterState_Main"));
    if (threadState == 0) {
      throw new Trap("its heap is full");
    }
    python.api("PyEval_RestoreThread", threadState);
    guard.onShallow();
    freeWhatWasLeft();
    int next = callForNumber(function);
    python.api("Py_DecRef", function);
    leftBehind = new Stacks(python.api("PyEval_SaveThread"), block);
    return next;
  }

  private void freeWhatWasLeft() {
    Stacks left = leftBehind;
    leftBehind = null;
    if (left != null) {
      python.api("PyThreadState_Clear", left.threadState());
      python.api("PyThreadState_Delete", left.threadState());
      python.api("free", left.block());
    }
  }

  /** Returns 0 if it raises, as it may at the end of the stack. */
  private int callForNumber(int function) {
    int result = python.api("PyObject_CallNoArgs", function);
    if (result == 0) {
      python.api("PyErr_Clear");
      return 0;
    }
    int number = python.api("PyLong_AsLong", result);
    python.api("Py_DecRef", result);
    return number;
  }
}
