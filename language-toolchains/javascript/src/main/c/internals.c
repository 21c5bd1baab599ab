// What the platform needs of the interpreter, and JavaScript cannot reach. host.js describes each.

static JSValue copy_iterator(JSContext *ctx, JSValue this, int argc, JSValue *argv) {
  int class_id = JS_GetClassID(argv[0]);
  if (class_id != JS_CLASS_MAP_ITERATOR && class_id != JS_CLASS_SET_ITERATOR) return JS_UNDEFINED;
  JSMapIteratorData *original = JS_GetOpaque(argv[0], class_id);
  JSValue parts[] = {JS_NewObjectClass(ctx, class_id),
                     js_bool(original->kind == JS_ITERATOR_KIND_KEY_AND_VALUE)};
  JSMapIteratorData *state = JS_IsException(parts[0]) ? NULL : js_malloc(ctx, sizeof *state);
  if (state) {
    *state = *original;
    js_dup(state->obj);
    if (state->cur_record) state->cur_record->ref_count++;
    JS_SetOpaqueInternal(parts[0], state);
  }
  JSValue pair = state ? js_create_array(ctx, 2, parts) : JS_EXCEPTION;
  release(parts[0]);
  return pair;
}

static JSValue heap_bytes(JSContext *ctx, JSValue this, int argc, JSValue *argv) {
  return js_number(runtime->malloc_state.malloc_size);
}

static JSValue reaction_wrapper = JS_UNDEFINED;

static JSValue wrap_reactions_with(JSContext *ctx, JSValue this, int argc, JSValue *argv) {
  set_value(ctx, &reaction_wrapper, js_dup(argv[0]));
  return JS_UNDEFINED;
}

/** What a promise is to call in the place of `handler`. */
static JSValue reaction_for(JSValue handler) {
  if (JS_IsUndefined(reaction_wrapper) || JS_IsUndefined(handler)) return js_dup(handler);
  JSValue wrapped = JS_Call(context, reaction_wrapper, JS_UNDEFINED, 1, &handler);
  if (!JS_IsException(wrapped)) return wrapped;
  release(JS_GetException(context));
  return js_dup(handler);
}
