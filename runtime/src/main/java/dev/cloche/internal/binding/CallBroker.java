package dev.cloche.internal.binding;

import dev.cloche.CallContext;
import dev.cloche.HostCall;
import dev.cloche.Interceptor;
import dev.cloche.internal.memory.Account;
import dev.cloche.internal.value.Mapping;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call's host calls: counts them, runs a few at once, and holds the replies until the guest
 * takes them. A reply keeps its place among those few until then, which bounds the memory that they
 * hold.
 */
public final class CallBroker {
  private static final int MAX_AT_ONCE = 16;

  /** The text of a request, and the objects that it becomes. */
  private static final int HEAP_PER_REQUEST_CHAR = 8;

  private static final int HEAP_PER_EXCHANGE = 512;

  /** Covered by the exchange's own share, so that there is always room to report a lack of it. */
  private static final int UNCOUNTED_REPLY_CHARS = 200;

  /**
   * What a broker needs of its call.
   *
   * @param threads runs the application's code, or returns false if no thread can
   * @param beforeEffects is run before each handler, on its thread
   * @param onReply is run when a reply comes, on any thread
   */
  public record Surroundings(
      Predicate<Runnable> threads,
      Account account,
      Mapping mapping,
      Runnable beforeEffects,
      Runnable onReply) {}

  /**
   * A reply that the guest has yet to take.
   *
   * @param hasPlace whether it is among the few that run at once. What the caller answers is not
   */
  private record Reply(String text, boolean hasPlace) {}

  final CallContext context;
  final Surroundings surroundings;
  final List<Interceptor> interceptors;

  private final Bindings bindings;
  private final Account account;
  private final Queue<Reply> replies = new ConcurrentLinkedQueue<>();

  // Only the guest's thread uses these.
  private final List<Exchange> exchanges = new ArrayList<>();
  private final Queue<Long> reservations = new ArrayDeque<>();
  private final Queue<Exchange> waiting = new ArrayDeque<>();
  private final Queue<String> answers = new ArrayDeque<>();
  private List<PendingCall> inherited = List.of();
  private int firstNumber;
  private int running;
  private int taken;
  private long reservedBytes;

  private volatile boolean hasDeferred;

  // Guarded by this, since handlers' threads use them.
  private long replyBytes;
  private boolean closed;

  public CallBroker(
      Bindings bindings,
      List<Interceptor> interceptors,
      CallContext context,
      Surroundings surroundings) {
    this.bindings = bindings;
    this.interceptors = interceptors;
    this.context = context;
    this.surroundings = surroundings;
    account = surroundings.account();
  }

  /** Goes on from where a suspended call's host calls had got to. */
  public void resume(Resumption resumption) {
    firstNumber = resumption.nextNumber();
    answers.addAll(resumption.replies());
    inherited = resumption.pending();
  }

  /** Starts a host call, and returns its id. */
  public int start(Value request) {
    long limit = context.limits().hostCalls();
    if (exchanges.size() >= limit) {
      throw Halt.tooManyHostCalls(limit);
    }
    var exchange = new Exchange(nextNumber(), request, this);
    long requestBytes = (long) HEAP_PER_REQUEST_CHAR * request.text().length();
    account.reserve(HEAP_PER_EXCHANGE + requestBytes);
    reservedBytes += HEAP_PER_EXCHANGE + requestBytes;
    reservations.add(requestBytes);
    exchanges.add(exchange);
    if (exchange.isCallers()) {
      exchange.begin();
    } else {
      waiting.add(exchange);
      beginWaitingExchanges();
    }
    return exchange.id;
  }

  /** Takes the next reply, if one has come. */
  public @Nullable String takeReply() {
    if (!answers.isEmpty()) {
      return answers.remove();
    }
    Reply reply = replies.poll();
    if (reply == null) {
      return null;
    }
    taken++;
    running -= reply.hasPlace() ? 1 : 0;
    // Replies come in any order, but the sum that is given back is the same.
    long requestBytes = reservations.remove();
    reservedBytes -= requestBytes;
    account.release(requestBytes);
    releaseReply(heapOf(reply.text()));
    beginWaitingExchanges();
    return reply.text();
  }

  /** The number of the guest's next host call. */
  public int nextNumber() {
    return firstNumber + exchanges.size();
  }

  /** What the caller is to answer, if that is all that the guest is owed. Otherwise it is empty. */
  public List<PendingCall> pendingIfThatIsAll() {
    if ((!hasDeferred && inherited.isEmpty()) || running > 0 || hasReply()) {
      return List.of();
    }
    List<PendingCall> pending =
        exchanges.stream().map(Exchange::pending).filter(Objects::nonNull).toList();
    return pending.size() == exchanges.size() - taken
        ? Stream.concat(inherited.stream(), pending.stream()).toList()
        : List.of();
  }

  /** Fails the last call that the caller was to answer, for a guest that is blocked on it. */
  public void refuseToBlock() {
    Optional<Exchange> last =
        exchanges.stream()
            .filter(exchange -> exchange.pending() != null)
            .reduce((earlier, later) -> later);
    if (last.isPresent()) {
      last.get().refuseToBlock();
      return;
    }
    PendingCall call = inherited.get(inherited.size() - 1);
    inherited = inherited.subList(0, inherited.size() - 1);
    answers.add(
        Exchange.replyOf(
            call.number(),
            "error",
            Exchange.errorOf("HostError", Exchange.blockingAdvice(call.name()))));
  }

  /** Whether there is a reply to take. */
  public boolean hasReply() {
    return !replies.isEmpty() || !answers.isEmpty();
  }

  /** Whether a reply is still to come or to be taken. */
  public boolean isOwedReplies() {
    return taken < exchanges.size() || !answers.isEmpty();
  }

  /** Abandons what is unfinished, and returns what became of each host call. */
  public List<HostCall> close() {
    account.release(reservedBytes);
    reservedBytes = 0;
    synchronized (this) {
      releaseReply(replyBytes);
      closed = true;
    }
    return exchanges.stream().map(Exchange::abandon).toList();
  }

  /** Runs an application's code on a handler's thread, unless there is none. */
  boolean execute(Runnable work) {
    return surroundings.threads().test(work);
  }

  @Nullable HostFunction find(String name) {
    return bindings.find(name);
  }

  List<String> functionNames() {
    return bindings.functionNames();
  }

  /** Reserves heap for a reply until it is taken, and returns whether there was any. */
  boolean hasRoomFor(String reply) {
    try {
      reserveForReply(heapOf(reply));
      return true;
    } catch (Halt overloaded) {
      return false;
    }
  }

  /** Takes heap until it is released or the call ends, or throws a {@link Halt}. */
  void reserveForReply(long bytes) {
    if (bytes == 0) {
      return;
    }
    account.reserve(bytes);
    synchronized (this) {
      if (closed) {
        account.release(bytes);
        throw Account.noRoom();
      }
      replyBytes += bytes;
    }
  }

  synchronized void releaseReply(long bytes) {
    if (bytes > 0 && !closed) {
      replyBytes -= bytes;
      account.release(bytes);
    }
  }

  private static long heapOf(String reply) {
    return reply.length() <= UNCOUNTED_REPLY_CHARS ? 0 : 2L * reply.length();
  }

  void defer() {
    hasDeferred = true;
    surroundings.onReply().run();
  }

  void deliver(String reply, boolean hasPlace) {
    replies.add(new Reply(reply, hasPlace));
    surroundings.onReply().run();
  }

  private void beginWaitingExchanges() {
    for (; !waiting.isEmpty() && running < MAX_AT_ONCE; running++) {
      waiting.remove().begin();
    }
  }
}
