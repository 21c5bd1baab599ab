// Operators, when a stencil's own test has failed. A test returns -1 if it threw.

#define ARITHMETIC(name, result) \
  JSValue EXPORT(hot_##name)(Site site, JSValue a, JSValue b) { \
    if (!is_number(a) || !is_number(b)) return slow_##name(site, a, b); \
    double x = double_of(a), y = double_of(b); \
    return result; \
  }

#define BY_HANDLER(name) \
  static no_inline JSValue slow_##name(Site site, JSValue a, JSValue b) { \
    return APPLY2(name, site, a, b); \
  }

static no_inline JSValue slow_add(Site site, JSValue a, JSValue b) {
  if (!JS_IsString(a) || !JS_IsString(b)) return APPLY2(add, site, a, b);
  runtime->current_stack_frame->cur_pc = instruction_at(site) + 1;
  return JS_ConcatString(context, IS_GIVEN(site, 0) ? a : js_dup(a),
                         IS_GIVEN(site, 1) ? b : js_dup(b));
}

BY_HANDLER(sub)
BY_HANDLER(mul)
BY_HANDLER(div)
BY_HANDLER(mod)

/** Whole numbers past 2^31 are common in hashes and random generators, and `fmod` is slow. */
static inline JSValue remainder_of(double x, double y) {
  int64_t whole_x = x, whole_y = y;
  bool are_whole = x > 0 && x < 0x1p63 && y > 0 && y < 0x1p63 && whole_x == x && whole_y == y;
  return js_number(are_whole ? whole_x % whole_y : fmod(x, y));
}

ARITHMETIC(add, js_float64(x + y))
ARITHMETIC(sub, js_float64(x - y))
ARITHMETIC(mul, js_float64(x * y))
ARITHMETIC(div, js_number(x / y))
ARITHMETIC(mod, remainder_of(x, y))

static inline bool fits_64_bits(JSValue value) {
  return is_number(value) && fabs(double_of(value)) < 0x1p63;
}

#define BITWISE(name, result) \
  JSValue EXPORT(hot_##name)(Site site, JSValue a, JSValue b) { \
    if (!fits_64_bits(a) || !fits_64_bits(b)) return APPLY2(name, site, a, b); \
    uint32_t x = (int64_t)double_of(a), y = (int64_t)double_of(b); \
    return result; \
  }

#define EACH_BITWISE(DEFINE) \
  DEFINE(and, js_int32(x & y)) \
  DEFINE(or, js_int32(x | y)) \
  DEFINE(xor, js_int32(x ^ y)) \
  DEFINE(shl, js_int32(x << (y & 31))) \
  DEFINE(sar, js_int32((int32_t)x >> (y & 31))) \
  DEFINE(shr, js_uint32(x >> (y & 31)))

EACH_BITWISE(BITWISE)

#define UNARY(name, result) \
  JSValue EXPORT(hot_##name)(Site site, JSValue a) { \
    if (!is_number(a)) return APPLY1(name, site, a); \
    double x = double_of(a); \
    return result; \
  }

UNARY(inc, js_float64(x + 1))
UNARY(dec, js_float64(x - 1))
UNARY(neg, js_float64(-x))

JSValue EXPORT(hot_to_numeric)(Site site, JSValue a) {
  if (is_number(a)) return a;
  runtime->current_stack_frame->cur_pc = instruction_at(site) + 1;
  return JS_ToNumericFree(context, IS_GIVEN(site, 0) ? a : js_dup(a));
}

static inline int answer_of(JSValue boolean) {
  return JS_IsException(boolean) ? -1 : JS_VALUE_GET_BOOL(boolean);
}

static no_inline int order_of_strings(Site site, JSValue a, JSValue b) {
  JSString *x = JS_VALUE_GET_STRING(a), *y = JS_VALUE_GET_STRING(b);
  int order = x->len == 1 && y->len == 1 ? string_get(x, 0) - string_get(y, 0) : js_string_compare(x, y);
  if (IS_GIVEN(site, 0)) hot_release(a);
  if (IS_GIVEN(site, 1)) hot_release(b);
  return order;
}

#define RELATION(name, relation) \
  int EXPORT(hot_##name)(Site site, JSValue a, JSValue b) { \
    if (is_number(a) && is_number(b)) return double_of(a) relation double_of(b); \
    if (is_flat_string(a) && is_flat_string(b)) return order_of_strings(site, a, b) relation 0; \
    return answer_of(APPLY2(name, site, a, b)); \
  }

#define EACH_RELATION(DEFINE) \
  DEFINE(lt, <) DEFINE(lte, <=) DEFINE(gt, >) DEFINE(gte, >=) DEFINE(eq, ==) DEFINE(neq, !=)

EACH_RELATION(RELATION)

bool EXPORT(hot_strict_eq)(JSValue a, JSValue b) {
  if (is_flat_string(a) && is_flat_string(b)) {
    JSString *x = JS_VALUE_GET_STRING(a), *y = JS_VALUE_GET_STRING(b);
    if (x == y || x->len != y->len) return x == y;
    // Equal names are one string.
    if (x->atom_type == JS_ATOM_TYPE_STRING && y->atom_type == JS_ATOM_TYPE_STRING) return false;
    return js_string_eq(x, y);
  }
  return js_strict_eq2(context, a, b, JS_EQ_STRICT);
}

bool EXPORT(hot_is_truthy)(JSValue value) { return JS_ToBool(context, value); }

/** A name that the interpreter starts with is never freed. */
JSValue EXPORT(hot_typeof)(JSValue value) {
  return JS_MKPTR(JS_TAG_STRING, runtime->atom_array[js_operator_typeof(context, value)]);
}

static bool has_default_instance_test(Cache *cache, JSObject *constructor) {
  Way *way = way_for(cache, constructor->shape);
  if (!way && !has_given_up(cache)) {
    Found found = look_up(constructor, JS_ATOM_Symbol_hasInstance);
    if (found.is_cacheable && !(found.flags & JS_PROP_TMASK)) {
      remember(cache, constructor, found, WAY_VALUE);
    }
  }
  JSValue test = way ? property_at(constructor, way->place)->u.value : JS_UNDEFINED;
  return is_instance(test, JS_CLASS_C_FUNCTION) &&
         object_of(test)->u.cfunc.c_function.generic == js_function_hasInstance;
}

int EXPORT(hot_instanceof)(Site site, Cache *cache, JSValue value, JSValue constructor) {
  JSObject *prototype = prototype_of(constructor);
  if (prototype && has_default_instance_test(cache, object_of(constructor))) {
    if (!JS_IsObject(value)) return false;
    for (JSObject *at = object_of(value); at->class_id != JS_CLASS_PROXY; at = at->shape->proto) {
      if (at->shape->proto == prototype) return true;
      if (!at->shape->proto) return false;
    }
  }
  return answer_of(APPLY2(instanceof, site, value, constructor));
}
