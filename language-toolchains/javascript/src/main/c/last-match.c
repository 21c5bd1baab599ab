// What `RegExp.$1` and its kin are found from. Few programs ask, so a match notes only how to repeat it.

static JSValue last_program = JS_UNDEFINED, last_subject = JS_UNDEFINED;
static int last_start;

/** The file name of all of Cloche's own code, whose matches are not the program's. */
static JSAtom own_file;

static void note_match(JSString *program, JSValue subject, int start) {
  JSStackFrame *frame = runtime->current_stack_frame;
  while (frame && !js_class_has_bytecode(object_of(frame->cur_func)->class_id)) frame = frame->prev_frame;
  if (!frame || bytecode_of(frame->cur_func)->filename == own_file) return;
  set_value(context, &last_program, js_dup(JS_MKPTR(JS_TAG_STRING, program)));
  set_value(context, &last_subject, js_dup(subject));
  last_start = start;
}

static JSValue last_match(JSContext *ctx, JSValue this, int argc, JSValue *argv) {
  if (JS_IsUndefined(last_program)) return JS_UNDEFINED;
  uint8_t *program = str8(JS_VALUE_GET_STRING(last_program));
  JSString *subject = JS_VALUE_GET_STRING(last_subject);
  uint8_t **ends = js_malloc(ctx, sizeof *ends * lre_get_alloc_count(program));
  if (!ends) return JS_EXCEPTION;
  int shift = subject->is_wide_char;
  bool matches = lre_exec(ends, program, str8(subject), last_start, subject->len, shift, ctx) == 1;
  JSValue match = matches ? js_create_array(ctx, 1, &last_subject) : JS_UNDEFINED;
  for (int i = 0; JS_IsObject(match) && i < 2 * lre_get_capture_count(program); i++) {
    JS_SetPropertyUint32(ctx, match, i + 1, js_int32(ends[i] ? (ends[i] - str8(subject)) >> shift : 0));
  }
  js_free(ctx, ends);
  return match;
}

/** A session would otherwise keep a text of any length. */
static JSValue forget_match(JSContext *ctx, JSValue this, int argc, JSValue *argv) {
  if (JS_IsUndefined(last_program)) return JS_UNDEFINED;
  set_value(ctx, &last_program, JS_UNDEFINED);
  set_value(ctx, &last_subject, JS_UNDEFINED);
  return JS_UNDEFINED;
}
