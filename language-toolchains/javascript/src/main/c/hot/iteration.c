// `for…of` and destructuring. The stack has an iterator and its `next` method. For a plain array,
// compiled code puts the array itself there, with a cursor, and so allocates nothing.

static inline JSValue cursor_at(uint32_t index) { return JS_MKVAL(JS_TAG_UNINITIALIZED, index); }

static inline bool is_cursor(JSValue method) { return JS_IsUninitialized(method); }

/** Remembers a method of a prototype, if neither that nor those behind it have a `return`. */
static void remember_method(Cache *cache, int way, int class_id, JSAtom name) {
  JSObject *prototype = object_of(context->class_proto[class_id]);
  Found method = look_up(prototype, name), closing = look_up(prototype, JS_ATOM_return);
  if (method.holder == prototype && !(method.flags & JS_PROP_TMASK) && closing.is_cacheable &&
      !closing.holder) {
    cache->ways[way] = (Way){.shape = context->array_shape, .place = (uintptr_t)method.property};
    watch(cache, prototype);
    watch_prototypes(cache, prototype, NULL);
  }
}

static inline bool is_array_iterator_next(JSValue method) {
  return is_instance(method, JS_CLASS_C_FUNCTION) &&
         object_of(method)->u.cfunc.c_function.iterator_next == js_array_iterator_next;
}

static no_inline Exit start_slowly(Site site, Cache *cache, JSValue *loop) {
  if (is_instance(loop[0], JS_CLASS_ARRAY) && !(cache->ways[0].shape && cache->ways[1].shape)) {
    remember_method(cache, 0, JS_CLASS_ARRAY, JS_ATOM_Symbol_iterator);
    remember_method(cache, 1, JS_CLASS_ARRAY_ITERATOR, JS_ATOM_next);
  }
  return hot_step(site, loop + 1, NULL);
}

Exit EXPORT(hot_start_loop)(Site site, Cache *cache, JSValue *loop) {
  Way *values = &cache->ways[0], *next = &cache->ways[1];
  if (is_instance(loop[0], JS_CLASS_ARRAY) && object_of(loop[0])->shape == values->shape &&
      next->shape && *(JSValue *)values->place == context->array_proto_values &&
      is_array_iterator_next(*(JSValue *)next->place)) {
    loop[1] = cursor_at(0);
    loop[2] = JS_NewCatchOffset(context, 0);
    return 0;
  }
  return start_slowly(site, cache, loop);
}

/** Does what an array's iterator would, for the interpreter too. */
static JSValue advance_cursor(JSValue *loop, int *done) {
  uint32_t index = loop[1], length;
  if (js_get_length32(context, &length, loop[0])) return JS_EXCEPTION;
  if ((*done = index >= length)) return JS_UNDEFINED;
  loop[1] = cursor_at(index + 1);
  return JS_GetPropertyUint32(context, loop[0], index);
}

static no_inline JSValue next_slowly(Site site, JSValue *loop) {
  runtime->current_stack_frame->cur_pc = instruction_at(site) + 1;
  JSValue stack[] = {loop[0], loop[1], JS_UNDEFINED, JS_UNDEFINED};
  int status = js_for_of_next(context, stack + 2, -2);
  loop[0] = stack[0];
  loop[1] = stack[1];
  return status < 0 ? JS_EXCEPTION : JS_VALUE_GET_BOOL(stack[3]) ? JS_UNINITIALIZED : stack[2];
}

/** Returns the uninitialized value at the end. */
JSValue EXPORT(hot_next)(Site site, JSValue *loop) {
  JSValue array = loop[0], cursor = loop[1];
  if (is_cursor(cursor) && JS_IsObject(array) && (uint32_t)cursor < object_of(array)->u.array.count) {
    loop[1] = cursor + 1;
    return js_dup(object_of(array)->u.array.u.values[(uint32_t)cursor]);
  }
  return next_slowly(site, loop);
}

Exit EXPORT(hot_close_loop)(Site site, JSValue *loop) {
  if (!is_cursor(loop[1])) return hot_step(site, loop + 3, NULL);
  release(loop[0]);
  return 0;
}
