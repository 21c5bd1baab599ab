// Writes plain data as JSON, for the host and for `JSON.stringify`. Anything else is left to values.js
// or to QuickJS. No code of the program runs here, so they can start again from the top.

enum { MAX_PLAIN_DEPTH = 100 };

static bool write_value(StringBuffer *out, JSValue value, int depth);

static bool needs_no_escapes(JSString *text) {
  const uint8_t *at = str8(text), *end = at + text->len;
  while (at < end && *at >= ' ' && *at != '"' && *at != '\\') at++;
  return at == end && !text->is_wide_char;
}

static bool write_text(StringBuffer *out, JSValue string) {
  JSString *text = JS_VALUE_GET_STRING(string);
  if (is_flat_string(string) && needs_no_escapes(text)) {
    string_buffer_putc8(out, '"');
    string_buffer_write8(out, str8(text), text->len);
    return !string_buffer_putc8(out, '"');
  }
  return !string_buffer_concat_value_free(out, JS_ToQuotedString(context, string));
}

/** Past 2^53, JSON's shortest digits would read as another integer. */
static bool write_number(StringBuffer *out, JSValue number) {
  char digits[16];
  if (is_int(number)) return !string_buffer_write8(out, (uint8_t *)digits, i32toa(digits, number));
  return fabs(double_of(number)) <= MAX_SAFE_INTEGER && !string_buffer_concat_value(out, number);
}

static bool write_elements(StringBuffer *out, JSObject *array, int depth) {
  if (!array->fast_array || array->shape != context->array_shape ||
      array->prop[0].u.value != js_int32(array->u.array.count)) {
    return false;
  }
  string_buffer_putc8(out, '[');
  for (uint32_t i = 0; i < array->u.array.count; i++) {
    if (i > 0) string_buffer_putc8(out, ',');
    if (!write_value(out, array->u.array.u.values[i], depth)) return false;
  }
  return !string_buffer_putc8(out, ']');
}

/** Indices come first among an object's keys, and a `$` may need wrapping. */
static bool is_plain_key(JSAtom key) {
  if (__JS_AtomIsTaggedInt(key) || key == JS_ATOM_toJSON) return false;
  JSString *text = runtime->atom_array[key];
  int first = text->len ? string_get(text, 0) : 0;
  return first != '$' && !is_digit(first);
}

static bool write_members(StringBuffer *out, JSObject *object, int depth) {
  JSShape *shape = object->shape;
  JSObject *plain = object_of(context->class_proto[JS_CLASS_OBJECT]);
  if (shape->proto && shape->proto != plain) return false;
  string_buffer_putc8(out, '{');
  for (int i = 0, written = 0; i < shape->prop_count; i++) {
    JSShapeProperty *entry = &get_shape_prop(shape)[i];
    if (entry->atom == JS_ATOM_NULL) continue;
    if (!is_plain_key(entry->atom) || (entry->flags & JS_PROP_TMASK)) return false;
    bool is_symbol = runtime->atom_array[entry->atom]->atom_type != JS_ATOM_TYPE_STRING;
    if (is_symbol || !(entry->flags & JS_PROP_ENUMERABLE)) continue;
    if (written++) string_buffer_putc8(out, ',');
    write_text(out, JS_MKPTR(JS_TAG_STRING, runtime->atom_array[entry->atom]));
    string_buffer_putc8(out, ':');
    if (!write_value(out, object->prop[i].u.value, depth)) return false;
  }
  return !string_buffer_putc8(out, '}');
}

/** The methods that writing a date goes through, as the image was made with them. */
enum { TO_ISO_STRING, TO_JSON, VALUE_OF, TO_PRIMITIVE, DATE_METHODS };
static JSAtom date_method_names[DATE_METHODS] = {
    [TO_JSON] = JS_ATOM_toJSON, [VALUE_OF] = JS_ATOM_valueOf, [TO_PRIMITIVE] = JS_ATOM_Symbol_toPrimitive};
static JSValue date_methods[DATE_METHODS];

static bool write_date(StringBuffer *out, JSValue date) {
  JSObject *dates = object_of(context->class_proto[JS_CLASS_DATE]);
  JSShape *shape = object_of(date)->shape;
  if (shape->proto != dates || shape->prop_count > 0) return false;
  for (size_t i = 0; i < countof(date_methods); i++) {
    JSProperty *method;
    find_own_property(&method, dates, date_method_names[i]);
    if (!method || method->u.value != date_methods[i]) return false;
  }
  if (isnan(double_of(object_of(date)->u.object_data))) return !string_buffer_puts8(out, "null");
  string_buffer_putc8(out, '"');
  string_buffer_concat_value_free(out, JS_Call(context, date_methods[TO_ISO_STRING], date, 0, NULL));
  return !string_buffer_putc8(out, '"');
}

static bool write_value(StringBuffer *out, JSValue value, int depth) {
  if (is_number(value)) return write_number(out, value);
  if (JS_IsString(value)) return write_text(out, value);
  if (JS_IsBool(value)) return !string_buffer_concat_value(out, value);
  if (JS_IsNull(value)) return !string_buffer_puts8(out, "null");
  JSObject *object = object_of(value);
  if (!JS_IsObject(value) || depth == MAX_PLAIN_DEPTH || object->tmp_mark) return false;
  // The mark shows a cycle.
  object->tmp_mark = true;
  bool is_written = object->class_id == JS_CLASS_ARRAY    ? write_elements(out, object, depth + 1)
                    : object->class_id == JS_CLASS_OBJECT ? write_members(out, object, depth + 1)
                                                          : object->class_id == JS_CLASS_DATE &&
                                                                write_date(out, value);
  object->tmp_mark = false;
  return is_written;
}

/** Returns `undefined` unless the value is plain throughout. */
static JSValue plain_json(JSValue value) {
  JSObject *objects = object_of(context->class_proto[JS_CLASS_OBJECT]);
  JSObject *arrays = object_of(context->class_proto[JS_CLASS_ARRAY]);
  if (arrays->shape->proto != objects || find_own_property1(arrays, JS_ATOM_toJSON) ||
      find_own_property1(objects, JS_ATOM_toJSON)) {
    return JS_UNDEFINED;
  }
  StringBuffer out;
  if (string_buffer_init(context, &out, 64)) return JS_EXCEPTION;
  if (write_value(&out, value, 0) || out.error_status) return string_buffer_end(&out);
  string_buffer_free(&out);
  return JS_UNDEFINED;
}

static JSValue encode_plain(JSContext *ctx, JSValue this, int argc, JSValue *argv) {
  return plain_json(argv[0]);
}

static void note_date_methods(void) {
  JSValue dates = context->class_proto[JS_CLASS_DATE];
  date_method_names[TO_ISO_STRING] = JS_NewAtom(context, "toISOString");
  for (size_t i = 0; i < countof(date_methods); i++) {
    date_methods[i] = JS_GetProperty(context, dates, date_method_names[i]);
  }
}
