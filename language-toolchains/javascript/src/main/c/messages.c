// Carries a value's text to the host and back. Messages.java is the other side.

enum { INBOX_BYTES = 512, NO_MESSAGE = -1 };

/** These two return a message's length, and write it with a NUL after it if that fits. */
int IMPORT(host_take_reply)(char *inbox, int capacity);
int IMPORT(host_next_row)(char *inbox, int capacity);
/** Writes the message that did not fit. */
void IMPORT(host_copy_message)(char *inbox);
int IMPORT(host_start_call)(const char *request, int length);
void IMPORT(host_answer_row)(const char *value, int length);

/** Returns the whole of a message that was offered to `inbox`, or NULL with an exception. */
static char *open_message(char *inbox, int length) {
  if (length < INBOX_BYTES) return inbox;
  char *larger = js_malloc(context, (size_t)length + 1);
  if (larger) host_copy_message(larger);
  return larger;
}

static void close_message(char *inbox, char *message) {
  if (message != inbox) js_free(context, message);
}

/** `encode` is values.js's, for what is not plain. */
static JSValue text_of(JSValue value, JSValue encode) {
  JSValue text = plain_json(value);
  return JS_IsUndefined(text) ? JS_Call(context, encode, JS_UNDEFINED, 1, &value) : text;
}

/** Takes the string. Returns its UTF-8, for `JS_FreeCString`, or NULL with an exception. */
static const char *into_utf8(JSValue text, size_t *length) {
  const char *bytes = JS_IsException(text) ? NULL : JS_ToCStringLen(context, length, text);
  release(text);
  return bytes;
}

static JSValue next_row(JSContext *ctx, JSValue this, int argc, JSValue *argv) {
  char inbox[INBOX_BYTES];
  int length = host_next_row(inbox, sizeof inbox);
  if (length == NO_MESSAGE) return JS_UNDEFINED;
  char *message = open_message(inbox, length);
  if (!message) return JS_EXCEPTION;
  JSValue row = decode(message, argv[0]);
  close_message(inbox, message);
  return row;
}

static JSValue answer_row(JSContext *ctx, JSValue this, int argc, JSValue *argv) {
  size_t length;
  const char *answer = into_utf8(text_of(argv[0], argv[1]), &length);
  if (!answer) return JS_EXCEPTION;
  host_answer_row(answer, length);
  JS_FreeCString(ctx, answer);
  return JS_UNDEFINED;
}
