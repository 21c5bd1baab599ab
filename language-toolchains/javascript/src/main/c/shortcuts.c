// Quick ways through some of QuickJS's commonest built-in work. Each does what the general code
// would, or leaves the case to it.

/** Adds a new element to an array, or a new property to an ordinary object. Returns 0 if it has not. */
static inline int define_quickly(JSContext *ctx, JSValue target, JSAtom name, JSValue value, int flags) {
  JSObject *object = object_of(target);
  if (!JS_IsObject(target) || !object->extensible) return 0;
  if (object->class_id == JS_CLASS_ARRAY && __JS_AtomIsTaggedInt(name)) {
    bool is_next = object->fast_array && __JS_AtomToUInt32(name) == object->u.array.count &&
                   (flags & JS_PROP_C_W_E) == JS_PROP_C_W_E &&
                   (get_shape_prop(object->shape)->flags & JS_PROP_WRITABLE);
    return is_next ? add_fast_array_element(ctx, object, value, flags) : 0;
  }
  if (object->is_exotic || (flags & JS_PROP_NO_ADD) || find_own_property1(object, name)) return 0;
  JSProperty *property = add_property(ctx, object, name, flags & JS_PROP_C_W_E);
  if (!property) {
    release(value);
    return -1;
  }
  property->u.value = value;
  return 1;
}

/** A short integer needs no `strtod`, and as an integer it takes the quick paths later. */
static JSValue json_number(const uint8_t *start, const uint8_t *end) {
  int value = 0;
  const uint8_t *digit = start;
  while (digit < end && digit - start < 9 && is_digit(*digit)) value = 10 * value + *digit++ - '0';
  return digit == end ? js_int32(value) : js_number(strtod((const char *)start, NULL));
}

/** `toISOString` without `printf`, for a year of four digits. */
static JSValue iso_date(const double *fields) {
  char text[] = "0000-00-00T00:00:00.000Z";
  static const uint8_t ends[] = {4, 7, 10, 13, 16, 19, 23};
  for (size_t field = 0; field < countof(ends); field++) {
    // Months count from zero.
    unsigned value = fields[field] + (field == 1);
    for (char *digit = text + ends[field]; value; value /= 10) *--digit = '0' + value % 10;
  }
  return js_new_string8_len(context, text, sizeof text - 1);
}
