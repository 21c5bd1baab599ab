// Writes plain data as the JSON that the host reads. Anything else is left to values.js, which also
// words the errors. No code of the program runs here, so that can start again from the top.

enum { MAX_PLAIN_DEPTH = 100 };

static bool write_value(StringBuffer *out, JSValue value, int depth);

static bool write_text(StringBuffer *out, JSValue string) {
  return !string_buffer_concat_value_free(out, JS_ToQuotedString(context, string));
}

/** Past 2^53, JSON's shortest digits would read as another integer. */
static bool write_number(StringBuffer *out, JSValue number) {
  return fabs(double_of(number)) <= MAX_SAFE_INTEGER && !string_buffer_concat_value(out, number);
}

static bool write_elements(StringBuffer *out, JSObject *array, int depth) {
  if (!array->fast_array || array->prop[0].u.value != js_int32(array->u.array.count)) return false;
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
  if ((shape->proto && shape->proto != plain) || find_own_property1(plain, JS_ATOM_toJSON)) {
    return false;
  }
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

/** The built-in `toJSON` and `toISOString`, as the image was made with them. */
static JSAtom date_method_names[2];
static JSValue date_methods[2];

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
  string_buffer_concat_value_free(out, JS_Call(context, date_methods[1], date, 0, NULL));
  return !string_buffer_putc8(out, '"');
}

static bool write_value(StringBuffer *out, JSValue value, int depth) {
  if (is_number(value)) return write_number(out, value);
  if (JS_IsString(value)) return write_text(out, value);
  if (JS_IsBool(value)) return !string_buffer_concat_value(out, value);
  if (JS_IsNull(value) || JS_IsUndefined(value)) return !string_buffer_puts8(out, "null");
  if (depth == MAX_PLAIN_DEPTH) return false;
  if (is_instance(value, JS_CLASS_ARRAY)) return write_elements(out, object_of(value), depth + 1);
  if (is_instance(value, JS_CLASS_OBJECT)) return write_members(out, object_of(value), depth + 1);
  return is_instance(value, JS_CLASS_DATE) && write_date(out, value);
}

static JSValue encode_plain(JSContext *ctx, JSValue this, int argc, JSValue *argv) {
  StringBuffer out;
  if (string_buffer_init(ctx, &out, 64)) return JS_EXCEPTION;
  if (write_value(&out, argv[0], 0) || out.error_status) return string_buffer_end(&out);
  string_buffer_free(&out);
  return JS_UNDEFINED;
}

static void install_values(JSValue functions) {
  JSValue dates = context->class_proto[JS_CLASS_DATE];
  for (size_t i = 0; i < countof(date_methods); i++) {
    date_method_names[i] = JS_NewAtom(context, i == 0 ? "toJSON" : "toISOString");
    date_methods[i] = JS_GetProperty(context, dates, date_method_names[i]);
  }
  JS_SetPropertyStr(context, functions, "encodePlain",
                    JS_NewCFunction(context, encode_plain, "encodePlain", 1));
}
