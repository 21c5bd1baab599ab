// The host calls that await their replies. host.js describes the functions.

/** QuickJS's traces are no longer than this. */
enum { MAX_NOTED_FRAMES = 64 };

/** Where a function was. Writing out a stack trace would cost more than a whole host call. */
typedef struct {
  JSValue function;
  uint8_t *at;
} Place;

typedef struct {
  JSValue promise;
  int depth;
  Place places[];
} Waiter;

/** By the calls' ids, which count from zero. */
static Waiter **waiters;
static int waiters_capacity, waiter_count;

/** No program can settle it, so it needs no resolving functions. */
static JSValue new_bare_promise(JSValue prototype) {
  JSValue promise = JS_NewObjectProtoClass(context, prototype, JS_CLASS_PROMISE);
  JSPromiseData *state = JS_IsException(promise) ? NULL : js_mallocz(context, sizeof *state);
  if (!state) {
    release(promise);
    return JS_EXCEPTION;
  }
  state->promise_state = JS_PROMISE_PENDING;
  state->promise_result = JS_UNDEFINED;
  init_list_head(&state->promise_reactions[0]);
  init_list_head(&state->promise_reactions[1]);
  JS_SetOpaqueInternal(promise, state);
  return promise;
}

static Waiter *new_waiter(JSValue promise) {
  JSStackFrame *caller = runtime->current_stack_frame->prev_frame, *frame = caller;
  int depth = 0;
  for (; frame && depth < MAX_NOTED_FRAMES; frame = frame->prev_frame) depth++;
  Waiter *waiter = js_malloc(context, sizeof *waiter + depth * sizeof(Place));
  if (!waiter) return NULL;
  *waiter = (Waiter){js_dup(promise), depth};
  frame = caller;
  for (Place *place = waiter->places; depth-- > 0; frame = frame->prev_frame) {
    bool has_bytecode = js_class_has_bytecode(object_of(frame->cur_func)->class_id);
    *place++ = (Place){js_dup(frame->cur_func), has_bytecode ? frame->cur_pc : NULL};
  }
  return waiter;
}

static void free_waiter(Waiter *waiter) {
  for (int i = 0; i < waiter->depth; i++) release(waiter->places[i].function);
  release(waiter->promise);
  js_free(context, waiter);
}

static bool make_room_for(int id) {
  if (id < waiters_capacity) return true;
  int capacity = 2 * id + 4;
  Waiter **larger = js_realloc(context, waiters, capacity * sizeof *waiters);
  if (!larger) return false;
  memset(larger + waiters_capacity, 0, (capacity - waiters_capacity) * sizeof *waiters);
  waiters = larger;
  waiters_capacity = capacity;
  return true;
}

static Waiter *take_waiter(int id) {
  Waiter *waiter = id < waiters_capacity ? waiters[id] : NULL;
  if (waiter) {
    waiters[id] = NULL;
    waiter_count--;
  }
  return waiter;
}

/** An error with the stack trace of the call. */
static JSValue error_at(Waiter *waiter) {
  JSStackFrame frames[MAX_NOTED_FRAMES], *running = runtime->current_stack_frame, *top = NULL;
  for (int i = waiter->depth - 1; i >= 0; top = &frames[i--]) {
    Place place = waiter->places[i];
    frames[i] = (JSStackFrame){.prev_frame = top, .cur_func = place.function, .cur_pc = place.at};
  }
  runtime->current_stack_frame = top;
  JSValue error = JS_NewError(context);
  runtime->current_stack_frame = running;
  return error;
}

/** Returns the call's id, or -1 with an exception. */
static int send_request(JSValue name, JSValue arguments, JSValue encode) {
  StringBuffer out;
  if (string_buffer_init(context, &out, 64)) return -1;
  string_buffer_puts8(&out, "{\"name\":");
  write_text(&out, name);
  string_buffer_puts8(&out, ",\"args\":");
  if (string_buffer_concat_value_free(&out, text_of(arguments, encode))) {
    string_buffer_free(&out);
    return -1;
  }
  string_buffer_putc8(&out, '}');
  size_t length;
  const char *request = into_utf8(string_buffer_end(&out), &length);
  if (!request) return -1;
  int id = host_start_call(request, length);
  JS_FreeCString(context, request);
  return id;
}

static JSValue start_host_call(JSContext *ctx, JSValue this, int argc, JSValue *argv) {
  // The handler works while the promise is made.
  int id = send_request(argv[0], argv[1], argv[2]);
  JSValue promise = id >= 0 && make_room_for(id) ? new_bare_promise(argv[3]) : JS_EXCEPTION;
  if (JS_IsException(promise)) return promise;
  waiters[id] = new_waiter(promise);
  if (!waiters[id]) {
    release(promise);
    return JS_EXCEPTION;
  }
  waiter_count++;
  return promise;
}

/** Takes what follows the id in a reply: `,"value":…}` or `,"error":…}`. */
static void settle(Waiter *waiter, char *rest, JSValue revive, JSValue error_like) {
  bool is_error = rest[2] == 'e';
  JSValue result = decode(rest + strlen(",\"value\":"), revive);
  if (is_error && !JS_IsException(result)) {
    JSValue parts[] = {error_at(waiter), result};
    result = JS_IsException(parts[0]) ? JS_EXCEPTION
                                      : JS_Call(context, error_like, JS_UNDEFINED, 2, parts);
    release(parts[0]);
    release(parts[1]);
  }
  if (JS_IsException(result)) {
    is_error = true;
    result = JS_GetException(context);
  }
  fulfill_or_reject_promise(context, waiter->promise, result, is_error);
  release(result);
}

static JSValue deliver_reply(JSContext *ctx, JSValue this, int argc, JSValue *argv) {
  char inbox[INBOX_BYTES];
  int length = host_take_reply(inbox, sizeof inbox);
  if (length == NO_MESSAGE) return JS_FALSE;
  char *message = open_message(inbox, length);
  if (!message) return JS_EXCEPTION;
  Reader in = {message + strlen("{\"id\":"), false};
  Waiter *waiter = take_waiter(JS_VALUE_GET_INT(read_number(&in)));
  if (waiter) {
    settle(waiter, in.at, argv[0], argv[1]);
    free_waiter(waiter);
  }
  close_message(inbox, message);
  return JS_TRUE;
}

static JSValue awaits_replies(JSContext *ctx, JSValue this, int argc, JSValue *argv) {
  return js_bool(waiter_count > 0);
}

static JSValue abandon_host_call(JSContext *ctx, JSValue this, int argc, JSValue *argv) {
  for (int id = waiters_capacity - 1; id >= 0; id--) {
    if (waiters[id] && waiters[id]->promise == argv[0]) {
      fulfill_or_reject_promise(ctx, argv[0], argv[1], true);
      free_waiter(take_waiter(id));
      break;
    }
  }
  return JS_UNDEFINED;
}

static JSValue forget_host_calls(JSContext *ctx, JSValue this, int argc, JSValue *argv) {
  if (!waiters) return JS_UNDEFINED;
  for (int id = 0; waiter_count > 0; id++) {
    if (waiters[id]) free_waiter(take_waiter(id));
  }
  js_free(ctx, waiters);
  waiters = NULL;
  waiters_capacity = 0;
  return JS_UNDEFINED;
}
