// Calls, from the interpreter, from built-in functions and from compiled code.

enum { MAX_INSTANCE_SIZE = 32 };

static inline bool is_int(JSValue value) { return JS_VALUE_GET_TAG(value) == JS_TAG_INT; }

static inline bool is_float(JSValue value) { return JS_TAG_IS_FLOAT64(JS_VALUE_GET_TAG(value)); }

static inline bool is_number(JSValue value) { return is_int(value) || is_float(value); }

static inline double double_of(JSValue number) {
  return is_int(number) ? JS_VALUE_GET_INT(number) : JS_VALUE_GET_FLOAT64(number);
}

static inline bool is_flat_string(JSValue value) {
  return JS_VALUE_GET_TAG(value) == JS_TAG_STRING;
}

static inline bool is_index_of_string(JSValue string, JSValue index) {
  return is_flat_string(string) && is_int(index) &&
         (uint32_t)index < JS_VALUE_GET_STRING(string)->len;
}

/** Whether an array can take one more element with no look at its prototypes, or more room. */
static inline bool has_room(JSObject *array) {
  return array->u.array.count < array->u.array.u1.size && array->fast_array && array->extensible &&
         array->shape == context->array_shape && context->std_array_prototype &&
         array->prop[0].u.value == js_int32(array->u.array.count);
}

static inline JSValue append(JSObject *array, JSValue owned) {
  array->u.array.u.values[array->u.array.count] = owned;
  return array->prop[0].u.value = js_int32(++array->u.array.count);
}

/** The commonest built-in functions need no frame when they cannot throw. */
static no_inline JSValue call_built_in(JSValue function, JSValue this, int argc, JSValue *argv) {
  JSObject *callee = object_of(function);
  JSCFunctionType code = callee->u.cfunc.c_function;
  int magic = callee->u.cfunc.magic;
  if (argc == 1) {
    JSValue x = argv[0];
    if (callee->u.cfunc.cproto == JS_CFUNC_f_f && is_number(x)) {
      return js_number(code.f_f(double_of(x)));
    }
    if (code.generic_magic == js_array_push && !magic && is_instance(this, JS_CLASS_ARRAY) &&
        has_room(object_of(this))) {
      return append(object_of(this), js_dup(x));
    }
    if (code.generic == js_string_charCodeAt && is_index_of_string(this, x)) {
      return js_int32(string_get(JS_VALUE_GET_STRING(this), JS_VALUE_GET_INT(x)));
    }
    if (code.generic_magic == js_map_get && is_instance(this, JS_CLASS_MAP + magic)) {
      return js_map_get(context, this, 1, argv, magic);
    }
    if (code.generic_magic == js_map_has && is_instance(this, JS_CLASS_MAP + magic)) {
      return js_map_has(context, this, 1, argv, magic);
    }
  } else if (argc == 2 && is_number(argv[0]) && is_number(argv[1])) {
    if (code.generic_magic == js_math_min_max) return js_math_min_max(context, this, 2, argv, magic);
    if (code.generic == js_math_imul) return js_math_imul(context, this, 2, argv);
  }
  return js_call_c_function(context, function, this, argc, argv, 0);
}

/** Every call comes through here, but one from compiled code to compiled code. */
static no_inline JSValue JS_CallInternal(JSContext *ctx, JSValue function, JSValue this,
                                         JSValue new_target, int argc, JSValue *argv, int flags) {
  if (is_instance(function, JS_CLASS_BYTECODE_FUNCTION)) {
    JSFunctionBytecode *b = bytecode_of(function);
    if (!b->heat.whole && --until_sample <= 0) sample(b, true);
    if (b->heat.whole) {
      if (flags & JS_CALL_FLAG_CONSTRUCTOR) {
        pending_new_target = new_target;
        argc |= CONSTRUCTING;
      }
      return b->heat.whole(function, this, argc, argv);
    }
  } else if (is_instance(function, JS_CLASS_C_FUNCTION) && !(flags & JS_CALL_FLAG_CONSTRUCTOR)) {
    return call_built_in(function, this, argc, argv);
  }
  return interpret(ctx, function, this, new_target, argc, argv, flags);
}

/** Compiled code only lends its arguments, so the interpreter must not assign to them in place. */
JSValue EXPORT(hot_call)(JSValue function, JSValue this, int argc, JSValue *argv) {
  return is_instance(function, JS_CLASS_C_FUNCTION)
             ? call_built_in(function, this, argc, argv)
             : JS_CallInternal(context, function, this, JS_UNDEFINED, argc, argv,
                               JS_CALL_FLAG_COPY_ARGV);
}

/** Makes an empty object with room for some properties, which spares it growing for each. */
static JSValue new_object(JSObject *prototype, int capacity) {
  js_trigger_gc(runtime, sizeof(JSObject));
  JSShape *shape = find_hashed_shape_proto(runtime, prototype);
  if (!shape) return JS_NewObjectProto(context, JS_MKPTR(JS_TAG_OBJECT, prototype));
  JSObject *object = js_malloc(context, sizeof *object);
  JSProperty *properties =
      js_malloc(context, sizeof *properties * max_int(capacity, shape->prop_size));
  if (!object || !properties) {
    js_free(context, object);
    js_free(context, properties);
    return JS_EXCEPTION;
  }
  *object = (JSObject){.extensible = true,
                       .class_id = JS_CLASS_OBJECT,
                       .shape = js_dup_shape(shape),
                       .prop = properties};
  JS_REF_COUNT(object) = 1;
  add_gc_object(runtime, &object->header, JS_GC_OBJ_TYPE_JS_OBJECT);
  return JS_MKPTR(JS_TAG_OBJECT, object);
}

JSValue EXPORT(hot_new_literal)(int capacity) {
  return new_object(object_of(context->class_proto[JS_CLASS_OBJECT]), capacity);
}

/** The `prototype` of a function that is written in JavaScript, if it is plainly an object. */
static inline JSObject *prototype_of(JSValue constructor) {
  if (!is_instance(constructor, JS_CLASS_BYTECODE_FUNCTION)) return NULL;
  JSProperty *property;
  JSShapeProperty *entry = find_own_property(&property, object_of(constructor), JS_ATOM_prototype);
  return entry && !(entry->flags & JS_PROP_TMASK) && JS_IsObject(property->u.value)
             ? object_of(property->u.value)
             : NULL;
}

JSValue EXPORT(hot_construct)(JSValue function, JSValue new_target, int argc, JSValue *argv) {
  int flags = JS_CALL_FLAG_CONSTRUCTOR | JS_CALL_FLAG_COPY_ARGV;
  JSObject *prototype = prototype_of(new_target);
  if (!prototype || !is_instance(function, JS_CLASS_BYTECODE_FUNCTION) ||
      !object_of(function)->is_constructor || bytecode_of(function)->is_derived_class_constructor) {
    return JS_CallConstructorInternal(context, function, new_target, argc, argv, flags);
  }
  Heat *heat = &bytecode_of(new_target)->heat;
  JSValue this = new_object(prototype, heat->instance_size);
  if (JS_IsException(this)) return this;
  JSValue result = JS_CallInternal(context, function, this, new_target, argc, argv, flags);
  if (JS_IsObject(result) || JS_IsException(result)) {
    hot_release(this);
    return result;
  }
  release(result);
  int size = min_int(object_of(this)->shape->prop_size, MAX_INSTANCE_SIZE);
  if (size > heat->instance_size) heat->instance_size = size;
  return this;
}
