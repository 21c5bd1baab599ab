// Reads the JSON that the host writes: well formed, with no spaces, and never deep. That makes it
// several times quicker than `JSON.parse`.

typedef struct {
  char *at;
  /** Whether some object may be a tag, which values.js must then revive. */
  bool has_tags;
} Reader;

static JSValue read_value(Reader *in);

/** Returns the end of a string's text if that has no escapes, or else NULL. */
static char *end_of_literal_text(char *at) {
  while (*at != '"' && *at != '\\') at++;
  return *at == '"' ? at : NULL;
}

static JSValue read_escaped_text(Reader *in) {
  char *start = in->at, *end = start + 1;
  while (*end != '"') end += *end == '\\' ? 2 : 1;
  in->at = ++end;
  // QuickJS's parser needs a NUL after its input.
  char next = *end;
  *end = '\0';
  JSValue text = JS_ParseJSON(context, start, end - start, "<host>");
  *end = next;
  return text;
}

static JSValue read_text(Reader *in) {
  char *start = in->at + 1, *end = end_of_literal_text(start);
  if (!end) return read_escaped_text(in);
  in->at = end + 1;
  return JS_NewStringLen(context, start, end - start);
}

static JSAtom read_key(Reader *in) {
  char *start = in->at + 1, *end = start;
  in->has_tags |= *start == '$';
  while (*end != '"' && *end != '\\' && *end < 0x80) end++;
  if (*end == '"') {
    in->at = end + 1;
    return JS_NewAtomLen(context, start, end - start);
  }
  JSValue text = read_text(in);
  JSAtom key = JS_IsException(text) ? JS_ATOM_NULL : JS_ValueToAtom(context, text);
  release(text);
  return key;
}

static bool read_member(Reader *in, JSValue object) {
  JSAtom key = read_key(in);
  if (key == JS_ATOM_NULL) return false;
  in->at++;
  JSValue value = read_value(in);
  bool is_read = !JS_IsException(value) &&
                 JS_DefinePropertyValue(context, object, key, value, JS_PROP_C_W_E) >= 0;
  JS_FreeAtom(context, key);
  return is_read;
}

static bool read_element(Reader *in, JSValue array) {
  JSValue value = read_value(in);
  return !JS_IsException(value) &&
         add_fast_array_element(context, object_of(array), value, JS_PROP_C_W_E) >= 0;
}

static JSValue read_container(Reader *in, bool is_array) {
  if (js_check_stack_overflow(runtime, 0)) return JS_ThrowStackOverflow(context);
  JSValue container = is_array ? JS_NewArray(context) : JS_NewObject(context);
  if (JS_IsException(container)) return container;
  if (*++in->at == (is_array ? ']' : '}')) {
    in->at++;
    return container;
  }
  do {
    if (!(is_array ? read_element(in, container) : read_member(in, container))) {
      release(container);
      return JS_EXCEPTION;
    }
  } while (*in->at++ == ',');
  return container;
}

static JSValue read_word(Reader *in, int length, JSValue value) {
  in->at += length;
  return value;
}

static JSValue read_number(Reader *in) {
  char *start = in->at;
  while (*in->at && *in->at != ',' && *in->at != ']' && *in->at != '}') in->at++;
  return json_number((uint8_t *)start, (uint8_t *)in->at);
}

static JSValue read_value(Reader *in) {
  switch (*in->at) {
    case '"': return read_text(in);
    case '{': return read_container(in, false);
    case '[': return read_container(in, true);
    case 't': return read_word(in, 4, JS_TRUE);
    case 'f': return read_word(in, 5, JS_FALSE);
    case 'n': return read_word(in, 4, JS_NULL);
    default: return read_number(in);
  }
}

/** `revive` is values.js's. The text must end in a NUL. */
static JSValue decode(char *text, JSValue revive) {
  Reader in = {text, false};
  JSValue value = read_value(&in);
  if (!in.has_tags || JS_IsException(value)) return value;
  JSValue revived = JS_Call(context, revive, JS_UNDEFINED, 1, &value);
  release(value);
  return revived;
}
