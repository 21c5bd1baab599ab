package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.Submission;
import dev.cloche.server.internal.request.Caller;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.JsonScan;
import dev.cloche.server.internal.request.Problem;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.io.Content;
import org.jspecify.annotations.Nullable;

/** One request, as routes see it. A route answers it exactly once, now or later, or throws. */
final class Request {
  /**
   * What has arrived before the body.
   *
   * @param parameters the parts of the path that its route names
   */
  record Head(String method, Matcher parameters, @Nullable String query, HttpFields headers) {
    /** One that cannot be decoded is refused, since no user is not the same as a bad one. */
    @Nullable String queryParameter(String name) {
      for (String pair : String.valueOf(query).split("&", -1)) {
        if (pair.equals(name) || pair.startsWith(name + "=")) {
          return decoded(name, pair.substring(Math.min(pair.length(), name.length() + 1)));
        }
      }
      return null;
    }

    /** A query's limit, or its cursor. */
    long number(String name, long byDefault, long most) {
      String text = queryParameter(name);
      if (text != null && (!text.matches("[1-9]\\d{0,17}") || Long.parseLong(text) > most)) {
        throw Problem.in(
            name,
            most == Long.MAX_VALUE
                ? "must be an earlier page's nextCursor"
                : "must be from 1 to " + most);
      }
      return text == null ? byDefault : Long.parseLong(text);
    }
  }

  final Head head;
  final Reply reply;
  private final Client client;
  private final Content.Source source;
  private final Capacity.Tab tab;
  private final Consumer<Throwable> onFailure;
  private @Nullable Caller caller;
  private byte[] body = {};
  private volatile boolean outlivesClient;

  Request(
      Head head,
      Content.Source source,
      Reply reply,
      Client client,
      @Nullable Caller caller,
      Capacity.Tab tab,
      Consumer<Throwable> onFailure) {
    this.head = head;
    this.source = source;
    this.reply = reply;
    this.client = client;
    this.caller = caller;
    this.tab = tab;
    this.onFailure = onFailure;
  }

  /** Who asks. A body may name the user, so read that first. */
  Caller caller() {
    return requireNonNull(caller);
  }

  String id() {
    return pathParameter("id");
  }

  String pathParameter(String name) {
    return decoded(name, head.parameters().group(name).replace("+", "%2B"));
  }

  /** Reads a JSON body that may have these fields, and {@code user}. */
  Fields fields(Collection<String> names, String... moreNames) {
    Set<String> allowed = new LinkedHashSet<>(names);
    allowed.addAll(List.of(moreNames));
    allowed.add("user");
    Fields fields = Fields.parse(json()).allowOnly(allowed);
    fields.text("user").ifPresent(this::nameUser);
    return fields;
  }

  String json() {
    String text;
    try {
      text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes())).toString();
    } catch (CharacterCodingException e) {
      throw new Problem(400, "The body is not UTF-8 text.");
    }
    String json = text.startsWith("\uFEFF") ? text.substring(1) : text;
    hold(JsonScan.heapBytesOf(json));
    return json;
  }

  /** Takes the body, once. */
  byte[] bytes() {
    byte[] taken = body;
    body = new byte[0];
    return taken;
  }

  /** The body of a route that {@linkplain Route#streamingItsBody streams} it. */
  InputStream bodyStream() {
    return new BodyStream(source, client);
  }

  void received(byte[] whole) {
    body = whole;
  }

  /** Reserves heap until the answer has been sent, or refuses the request. */
  void hold(long bytes) {
    tab.reserve(bytes);
  }

  void answer(int status, Map<String, ?> members) {
    answerJson(status, Json.plain(members));
  }

  void answerJson(int status, String json) {
    byte[] bytes = json.getBytes(UTF_8);
    if (bytes.length > Reply.PIECE_BYTES) {
      if (head.method().equals("POST")) {
        holdOutcome(bytes.length);
      } else {
        hold(bytes.length);
      }
    }
    reply.status(status).type(Reply.JSON).end(bytes);
  }

  /**
   * Answers with a call's result, or with its events if the client asks for those.
   *
   * @param start takes what adds the listeners for those to a job
   */
  void answerCall(Function<UnaryOperator<Job>, Submission> start) {
    if (wantsEvents()) {
      new EventStream(this, tab.executor()).follow(start);
    } else {
      answerResult(start.apply(job -> job));
    }
  }

  /** A generated client names every type that a route has, with JSON first. */
  boolean wantsEvents() {
    return head.headers().getQualityCSV("Accept").stream()
        .filter(type -> type.startsWith(EventStream.TYPE) || type.startsWith(Reply.JSON))
        .findFirst()
        .filter(type -> type.startsWith(EventStream.TYPE))
        .isPresent();
  }

  /** Has its work go on if the client goes, for a retry to collect. */
  void outliveClient() {
    outlivesClient = true;
  }

  void onGone(Runnable action) {
    if (!outlivesClient) {
      client.onGone(action);
    }
  }

  void answerResult(Submission call) {
    whenEnded(call, result -> reply.type(Reply.JSON).end(result.openJson()));
  }

  /**
   * Goes on at a call's end, which the client's going brings about, and holds no thread until then.
   */
  void whenEnded(Submission call, Consumer<Result> answer) {
    onGone(call::stop);
    when(
        call,
        result -> {
          if (result.heapBytes() <= Reply.PIECE_BYTES) {
            answer.accept(result);
            return;
          }
          holdOutcome(result.heapBytes());
          // Not on a guest's thread, of which its tenant has few.
          when(
              CompletableFuture.runAsync(() -> answer.accept(result), tab.executor()),
              sending -> {});
        });
  }

  /** Goes on with a value to come, or refuses the request if either fails. */
  @SuppressWarnings("FutureReturnValueIgnored") // The last callback cannot fail.
  <T> void when(CompletableFuture<T> later, Consumer<T> next) {
    later
        .thenAccept(next)
        .whenComplete(
            (done, failure) -> {
              if (failure != null) {
                onFailure.accept(failure);
              }
            });
  }

  /** Goes on with work that may block for long. */
  void blocking(Runnable work) {
    when(tab.runBlocking(work), done -> {});
  }

  /** The same for work that blocks only if it uses the session store. */
  void blockingIf(boolean isDurable, Runnable work) {
    if (isDurable) {
      blocking(work);
    } else {
      work.run();
    }
  }

  /**
   * As {@link #blocking}, for a call that is waited for. The client's going interrupts that, which
   * cancels it.
   */
  void blockingOnCall(Runnable work) {
    var task = new FutureTask<>(work, true);
    blocking(
        () -> {
          onGone(() -> task.cancel(true));
          task.run();
          try {
            task.get();
          } catch (ExecutionException e) {
            throw new CompletionException(e.getCause());
          } catch (InterruptedException | CancellationException e) {
            throw gone();
          }
        });
  }

  /** What a call has produced is never refused, since the call has had its effects. */
  void holdOutcome(long bytes) {
    tab.add(caller().sandbox().holdMemory(caller().tenant().name(), bytes));
  }

  static Problem gone() {
    return new Problem(400, "The client has gone.");
  }

  private void nameUser(String user) {
    Caller known = caller();
    if (known.user() != null && !known.user().equals(user)) {
      throw Problem.in("user", "differs between the body and the query");
    }
    caller = new Caller(known.sandbox(), known.tenant(), user);
  }

  static String decoded(String name, String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      throw Problem.in(name, "is not percent-encoded");
    }
  }
}
