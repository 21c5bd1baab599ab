// Notes where a program is, for an error that may come later. Making the error at once would write
// out a stack trace, which costs more than a whole host call.

/** QuickJS's traces are no longer than this. */
enum { MAX_NOTED_FRAMES = 64 };

/** `noted` has each frame's function, and then its offset. */
static JSValue error_at_site(JSContext *ctx, JSValue this, int argc, JSValue *argv, int count,
                             JSValue *noted) {
  JSStackFrame frames[MAX_NOTED_FRAMES], *running = runtime->current_stack_frame, *top = NULL;
  for (int i = count - 1; i >= 0; top = &frames[i--]) {
    JSValue function = noted[2 * i];
    int offset = JS_VALUE_GET_INT(noted[2 * i + 1]);
    uint8_t *at = offset < 0 ? NULL : bytecode_of(function)->byte_code_buf + offset;
    frames[i] = (JSStackFrame){.prev_frame = top, .cur_func = function, .cur_pc = at};
  }
  runtime->current_stack_frame = top;
  JSValue error = JS_NewError(ctx);
  runtime->current_stack_frame = running;
  return error;
}

static JSValue note_call_site(JSContext *ctx, JSValue this, int argc, JSValue *argv) {
  JSValue noted[2 * MAX_NOTED_FRAMES];
  int count = 0;
  JSStackFrame *frame = runtime->current_stack_frame->prev_frame;
  for (; frame && count < MAX_NOTED_FRAMES; frame = frame->prev_frame, count++) {
    JSValue function = frame->cur_func;
    bool has_place = js_class_has_bytecode(object_of(function)->class_id) && frame->cur_pc;
    noted[2 * count] = function;
    noted[2 * count + 1] = js_int32(has_place ? frame->cur_pc - bytecode_of(function)->byte_code_buf : -1);
  }
  return JS_NewCFunctionData(ctx, error_at_site, 0, count, 2 * count, noted);
}
