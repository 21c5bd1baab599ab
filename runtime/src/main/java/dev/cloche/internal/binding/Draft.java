package dev.cloche.internal.binding;

/** The heap that an answer takes while it is written as text, which many threads may do at once. */
final class Draft implements AutoCloseable {
  /** Less than the thread's own stack. */
  private static final long UNCOUNTED_BYTES = 16 * 1024;

  /** The buffer, and the text that is made of it. */
  private static final int COPIES = 2;

  private final CallBroker broker;
  private long capacity = UNCOUNTED_BYTES;
  private long reservedBytes;

  Draft(CallBroker broker) {
    this.broker = broker;
  }

  /** Makes room for a text of this length, by doubling as its buffer does. */
  void growTo(long length) {
    while (capacity < length) {
      broker.reserveForReply(COPIES * capacity);
      reservedBytes += COPIES * capacity;
      capacity *= 2;
    }
  }

  @Override
  public void close() {
    broker.releaseReply(reservedBytes);
  }
}
