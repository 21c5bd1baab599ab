// The pieces that compiled functions are made of. The host copies a stencil's code to each place
// that needs it, so that HotSpot sees which way its tests go there, and drops the other paths.
//
// A stencil has only the commonest case, and calls an exported function for the rest. It cannot use
// the C stack. It borrows its operands, but for a value that it stores and those that its site gives.

#define STENCIL(name) __attribute__((export_name("stencil_" #name))) stencil_##name

/** Leaves the compiled function with an exception pending. The host puts a jump in its place. */
_Noreturn void IMPORT(fail)(void);

static inline JSValue checked(JSValue result) {
  if (JS_IsException(result)) fail();
  return result;
}

static inline bool checked_test(int answer) {
  if (answer < 0) fail();
  return answer;
}

// Values

void STENCIL(retain)(JSValue value) {
  if (JS_VALUE_HAS_REF_COUNT(value)) hot_retain(value);
}

void STENCIL(release)(JSValue value) { release(value); }

JSValue STENCIL(boolean)(bool value) { return JS_MKVAL(JS_TAG_BOOL, value); }

void STENCIL(replace)(JSValue *place, JSValue value) {
  JSValue old = *place;
  *place = value;
  release(old);
}

/** Puts a value where the interpreter will look for it. */
void EXPORT(hot_keep)(JSValue *place, JSValue value, bool is_owned) {
  *place = is_owned ? value : js_dup(value);
}

JSValue STENCIL(constant)(Site site, JSValue *cache) {
  return *cache ? *cache : checked(hot_get_constant(site, cache));
}

// Frames

uint8_t *STENCIL(caches_of)(JSValue function) { return bytecode_of(function)->heat.caches; }

uint8_t *STENCIL(bytecode_of)(JSValue function) { return bytecode_of(function)->byte_code_buf; }

JSVarRef **STENCIL(closure_of)(JSValue function) { return object_of(function)->u.func.var_refs; }

JSValue *STENCIL(closed_over)(JSVarRef **reference) { return (*reference)->pvalue; }

JSValue STENCIL(argument)(int index, int argc, JSValue *argv) {
  return index < (argc & ~CONSTRUCTING) ? argv[index] : JS_UNDEFINED;
}

bool STENCIL(is_constructing)(int argc) { return (argc & CONSTRUCTING) != 0; }

bool STENCIL(overflows)(Frame *frame) { return (intptr_t)frame < (intptr_t)runtime->stack_limit; }

JSStackFrame *STENCIL(enter)(Frame *frame, JSValue function, JSValue *variables, bool is_strict,
                             int argc) {
  JSStackFrame *sf = &frame->state.frame;
  sf->prev_frame = runtime->current_stack_frame;
  sf->cur_func = function;
  sf->var_buf = variables;
  uint16_t flags = is_strict | (argc & CONSTRUCTING) >> 22;
  memcpy(&sf->is_strict_mode, &flags, sizeof flags);
  static_assert(offsetof(JSStackFrame, is_constructor) == offsetof(JSStackFrame, is_strict_mode) + 1);
  return runtime->current_stack_frame = sf;
}

void STENCIL(leave)(JSStackFrame *sf) { runtime->current_stack_frame = sf->prev_frame; }

JSStackFrame *STENCIL(visited_frame)(Visit *entry) { return entry->frame; }

int STENCIL(visited_offset)(Visit *entry) { return entry->offset; }

JSValue *STENCIL(arguments_of)(JSStackFrame *sf) { return sf->arg_buf; }

JSValue *STENCIL(variables_of)(JSStackFrame *sf) { return sf->var_buf; }

// Calls

JSValue STENCIL(call)(JSStackFrame *sf, uint8_t *pc, JSValue function, JSValue this, int argc,
                      JSValue *argv) {
  sf->cur_pc = pc;
  Code *code =
      is_instance(function, JS_CLASS_BYTECODE_FUNCTION) ? bytecode_of(function)->heat.whole : NULL;
  return checked(code ? code(function, this, argc, argv) : hot_call(function, this, argc, argv));
}

JSValue STENCIL(construct)(JSStackFrame *sf, uint8_t *pc, JSValue function, JSValue new_target,
                           int argc, JSValue *argv) {
  sf->cur_pc = pc;
  return checked(hot_construct(function, new_target, argc, argv));
}

JSValue STENCIL(object)(int capacity) { return checked(hot_new_literal(capacity)); }

JSValue STENCIL(next)(Site site, JSValue *loop) { return checked(hot_next(site, loop)); }

JSValue STENCIL(value_or_undefined)(JSValue next) {
  return JS_IsUninitialized(next) ? JS_UNDEFINED : next;
}

// Properties. A reader's result lasts only until anything else runs.

static inline bool hits(Cache *cache, JSValue value) {
  return JS_IsObject(value) && object_of(value)->shape == cache->ways[0].shape;
}

JSValue STENCIL(get_field)(Site site, Cache *cache, JSValue value) {
  return hits(cache, value) ? property_at(object_of(value), cache->ways[0].place)->u.value
                            : checked(hot_get_field(site, cache, value));
}

void STENCIL(put_field)(Site site, Cache *cache, JSValue target, JSValue value) {
  if (hits(cache, target)) {
    stencil_replace((JSValue *)((uint8_t *)object_of(target)->prop + cache->ways[0].place), value);
  } else if (hot_put_field(site, cache, target, value)) {
    fail();
  }
}

void STENCIL(define_field)(Site site, Cache *cache, JSValue target, JSValue value) {
  if (hot_put_field(site, cache, target, value)) fail();
}

JSValue STENCIL(get_length)(Site site, Cache *cache, JSValue value) {
  return is_instance(value, JS_CLASS_ARRAY) ? object_of(value)->prop[0].u.value
                                            : checked(hot_get_length(site, cache, value));
}

JSValue STENCIL(get_private_field)(Site site, JSValue object, JSValue name) {
  return checked(hot_get_private_field(site, object, name));
}

void STENCIL(put_private_field)(Site site, JSValue object, JSValue value, JSValue name) {
  if (hot_put_private_field(site, object, value, name)) fail();
}

static inline bool is_element(JSValue holder, JSValue key) {
  return is_int(key) && is_instance(holder, JS_CLASS_ARRAY) &&
         (uint32_t)key < object_of(holder)->u.array.count;
}

JSValue STENCIL(get_array_el)(Site site, JSValue holder, JSValue key) {
  return is_element(holder, key) ? object_of(holder)->u.array.u.values[(uint32_t)key]
                                 : checked(hot_get_element(site, holder, key));
}

void STENCIL(put_array_el)(Site site, JSValue holder, JSValue key, JSValue value) {
  if (is_element(holder, key)) {
    stencil_replace(&object_of(holder)->u.array.u.values[(uint32_t)key], value);
  } else if (hot_put_element(site, holder, key, value)) {
    fail();
  }
}

JSValue STENCIL(get_var)(Site site, Cache *cache) {
  Way *way = cache->ways;
  return way->shape ? *(JSValue *)way->place : checked(hot_get_global(site, cache));
}

void STENCIL(put_var)(Site site, Cache *cache, JSValue value) {
  if (cache->ways[0].shape) {
    stencil_replace((JSValue *)cache->ways[0].place, value);
  } else if (hot_put_global(site, cache, value)) {
    fail();
  }
}

// Operators

#define ON_INTEGERS(name, is_exact, result) \
  JSValue STENCIL(name)(Site site, JSValue a, JSValue b) { \
    int64_t x = JS_VALUE_GET_INT(a), y = JS_VALUE_GET_INT(b); \
    return JS_VALUE_IS_BOTH_INT(a, b) && (is_exact) ? js_int32(result) \
                                                    : checked(hot_##name(site, a, b)); \
  }

ON_INTEGERS(add, x + y == (int32_t)(x + y), x + y)
ON_INTEGERS(sub, x - y == (int32_t)(x - y), x - y)
ON_INTEGERS(mul, x * y == (int32_t)(x * y) && (x * y != 0 || (x | y) >= 0), x * y)
ON_INTEGERS(mod, x >= 0 && y > 0, (uint32_t)x % (uint32_t)y)

JSValue STENCIL(div)(Site site, JSValue a, JSValue b) { return checked(hot_div(site, a, b)); }

#define BITWISE_STENCIL(name, result) \
  JSValue STENCIL(name)(Site site, JSValue a, JSValue b) { \
    uint32_t x = a, y = b; \
    return JS_VALUE_IS_BOTH_INT(a, b) ? result : checked(hot_##name(site, a, b)); \
  }

EACH_BITWISE(BITWISE_STENCIL)

#define ON_INTEGER(name, is_exact, result) \
  JSValue STENCIL(name)(Site site, JSValue a) { \
    int32_t x = a; \
    return is_int(a) && (is_exact) ? js_int32(result) : checked(hot_##name(site, a)); \
  }

ON_INTEGER(inc, x != INT32_MAX, x + 1)
ON_INTEGER(dec, x != INT32_MIN, x - 1)
ON_INTEGER(neg, x != 0 && x != INT32_MIN, -x)
ON_INTEGER(to_numeric, true, x)

#define RELATION_STENCIL(name, relation) \
  bool STENCIL(name)(Site site, JSValue a, JSValue b) { \
    return JS_VALUE_IS_BOTH_INT(a, b) ? JS_VALUE_GET_INT(a) relation JS_VALUE_GET_INT(b) \
                                      : checked_test(hot_##name(site, a, b)); \
  }

EACH_RELATION(RELATION_STENCIL)

bool STENCIL(instanceof)(Site site, Cache *cache, JSValue value, JSValue constructor) {
  return checked_test(hot_instanceof(site, cache, value, constructor));
}

/** The tags from objects to `undefined` are of values that are equal only if their bits are. */
static inline bool is_unique(JSValue value) {
  return (uint32_t)(JS_VALUE_GET_TAG(value) - JS_TAG_OBJECT) <= JS_TAG_UNDEFINED - JS_TAG_OBJECT;
}

bool STENCIL(strict_eq)(JSValue a, JSValue b) {
  return is_unique(a) && is_unique(b) ? a == b : hot_strict_eq(a, b);
}

bool STENCIL(is_truthy)(JSValue value) {
  return is_unique(value) ? (uint32_t)value != 0 : hot_is_truthy(value);
}

bool STENCIL(not)(bool answer) { return !answer; }

bool STENCIL(is_null)(JSValue value) { return JS_IsNull(value); }

bool STENCIL(is_undefined)(JSValue value) { return JS_IsUndefined(value); }

bool STENCIL(is_undefined_or_null)(JSValue value) { return JS_IsUndefined(value) || JS_IsNull(value); }

bool STENCIL(is_uninitialized)(JSValue value) { return JS_IsUninitialized(value); }

bool STENCIL(is_object)(JSValue value) { return JS_IsObject(value); }

bool STENCIL(typeof_is_undefined)(JSValue value) { return JS_IsUndefined(value); }

bool STENCIL(typeof_is_function)(JSValue value) { return JS_IsFunction(context, value); }

JSValue STENCIL(typeof)(JSValue value) { return hot_typeof(value); }

/** Whether `to_propkey2` would leave both as they are. */
bool STENCIL(is_plain_access)(JSValue holder, JSValue key) {
  return JS_IsObject(holder) && (is_int(key) || is_flat_string(key) || JS_IsSymbol(key));
}

/** The sizes and opcodes that the host needs to know, as JSON. */
const char *EXPORT(hot_describe_interpreter)(void) {
  DynBuf out;
  dbuf_init(&out);
  dbuf_printf(&out, "{\"frameBytes\":%zu,\"cacheBytes\":%zu,\"opcodes\":[", sizeof(Frame),
              sizeof(Cache));
#define def(name, size, pops, pushes, format)
#define DEF(name, size, pops, pushes, format) \
  dbuf_printf(&out, "{\"name\":\"%s\",\"size\":%d,\"pops\":%d,\"pushes\":%d,\"format\":\"%s\"},", \
              #name, size, pops, pushes, #format);
#include <quickjs-opcode.h>
  out.size--;
  dbuf_put(&out, "]}", sizeof "]}");
  return (const char *)out.buf;
}
