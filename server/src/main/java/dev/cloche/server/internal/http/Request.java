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
import dev.cloche.spi.support.Units;
import io.javalin.http.Context;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One request, as routes see it. */
final class Request {
  /** The bytes, their text, and the copies that a job makes of it. */
  private static final int HEAP_PER_BODY_BYTE = 6;

  private static final int PIECE_BYTES = 1 << 20;

  /** An answer this short goes into the socket's buffer, so writing it cannot block. */
  private static final int SHORT_ANSWER_CHARS = 8 * 1024;

  final Context context;
  private final Capacity capacity;
  private @Nullable Caller caller;
  private long heldBytes;

  Request(Context context, @Nullable Caller caller, Capacity capacity) {
    this.context = context;
    this.caller = caller;
    this.capacity = capacity;
    capacity.enter();
  }

  /** Who asks. A body may name the user, so read that first. */
  Caller caller() {
    return requireNonNull(caller);
  }

  String id() {
    return context.pathParam("id");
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

  /** Heap is reserved as bytes come, so that a length alone holds none. */
  byte[] bytes() {
    long declared = context.req().getContentLengthLong();
    checkSize(declared);
    var body = new ByteArrayOutputStream(0);
    try {
      InputStream in = context.req().getInputStream();
      for (byte[] piece = in.readNBytes(PIECE_BYTES);
          piece.length > 0;
          piece = in.readNBytes(PIECE_BYTES)) {
        checkSize((long) body.size() + piece.length);
        hold((long) HEAP_PER_BODY_BYTE * piece.length);
        if (piece.length == declared) {
          return piece;
        }
        body.writeBytes(piece);
      }
    } catch (IOException e) {
      throw new Problem(400, "The body was cut short.");
    }
    return body.toByteArray();
  }

  void answer(int status, Map<String, ?> members) {
    answerJson(status, Json.plain(members));
  }

  void answerJson(int status, String json) {
    context.status(status).contentType("application/json").result(json.getBytes(UTF_8));
  }

  /** Answers 200 with JSON to come, and holds no thread until then. */
  void answerLater(CompletableFuture<String> json) {
    context.future(
        () ->
            json.thenCompose(
                text -> {
                  if (text.length() > SHORT_ANSWER_CHARS) {
                    return CompletableFuture.runAsync(
                        () -> answerJson(200, text), capacity.threads());
                  }
                  answerJson(200, text);
                  return CompletableFuture.completedFuture(null);
                }));
  }

  /** Answers with a call's result, or with its events if the client asks for those. */
  void answerCall(Job job, Function<Job, Submission> start) {
    if (String.valueOf(context.header("Accept")).contains(EventStream.TYPE)) {
      blocking(() -> new EventStream(context.res()).follow(job, start));
    } else {
      answerLater(start.apply(job).thenApply(Result::toJson));
    }
  }

  /** Goes on with work that may block for long. */
  void blocking(Runnable work) {
    context.future(() -> capacity.runBlocking(caller().tenant().name(), work));
  }

  void release() {
    capacity.leave(heldBytes);
  }

  private void nameUser(String user) {
    Caller known = caller();
    if (known.user() != null && !known.user().equals(user)) {
      throw Problem.in("user", "differs between the body and the query");
    }
    caller = new Caller(known.sandbox(), known.tenant(), user);
  }

  private void checkSize(long bytes) {
    if (bytes > capacity.maxBodyBytes) {
      throw new Problem(413, "The body is larger than " + Units.bytes(capacity.maxBodyBytes) + ".");
    }
  }

  /** Reserves heap until the answer has been sent. */
  void hold(long bytes) {
    capacity.reserve(bytes, heldBytes);
    heldBytes += bytes;
  }
}
