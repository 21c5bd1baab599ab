// Reading and writing properties, elements and globals, when a stencil's own test has failed.
// A reader lends its result. A writer takes over its value, and returns whether it threw.

#define GIVING(site, operand) ((site) | 1 << (16 + (operand)))

static inline JSAtom name_at(Site site) {
  uint8_t *pc = instruction_at(site);
  return *pc == OP_get_length ? JS_ATOM_length : get_u32(pc + 1);
}

static no_inline JSValue call_accessor(Site site, JSObject *accessor, JSValue this, int argc,
                                       JSValue argument) {
  runtime->current_stack_frame->cur_pc = instruction_at(site) + 1;
  JSValue function = js_dup(JS_MKPTR(JS_TAG_OBJECT, accessor));
  JSValue result = hot_call(function, js_dup(this), argc, &argument);
  release(this);
  hot_release(function);
  return result;
}

static no_inline JSValue read_uncached(Site site, Cache *cache, JSObject *receiver, JSValue value) {
  JSAtom name = name_at(site);
  if (receiver && !has_given_up(cache) && !way_for(cache, receiver->shape)) {
    Found found = look_up(receiver, name);
    int type = found.flags & JS_PROP_TMASK;
    if (found.is_cacheable && (type == JS_PROP_NORMAL || type == JS_PROP_GETSET)) {
      remember(cache, receiver, found, type == JS_PROP_NORMAL ? WAY_VALUE : WAY_ACCESSOR);
    }
  }
  runtime->current_stack_frame->cur_pc = instruction_at(site) + 1;
  JSValue result = JS_GetProperty(context, js_dup(value), name);
  release(value);
  return lend(result);
}

static inline JSValue read_from(Site site, Cache *cache, JSObject *receiver, JSValue value) {
  Way *way = receiver ? way_for(cache, receiver->shape) : NULL;
  if (way) {
    JSProperty *property = property_at(receiver, way->place);
    if (way->kind == WAY_VALUE) return property->u.value;
    if (property->u.getset.getter) {
      return lend(call_accessor(site, property->u.getset.getter, value, 0, JS_UNDEFINED));
    }
  }
  return read_uncached(site, cache, receiver, value);
}

/** For any name but `length`, a string has what its prototype has. */
JSValue EXPORT(hot_get_field)(Site site, Cache *cache, JSValue value) {
  if (JS_IsObject(value)) return read_from(site, cache, object_of(value), value);
  bool is_inherited = JS_IsString(value) && name_at(site) != JS_ATOM_length &&
                      !__JS_AtomIsTaggedInt(name_at(site));
  JSObject *strings = object_of(context->class_proto[JS_CLASS_STRING]);
  return read_from(site, cache, is_inherited ? strings : NULL, value);
}

JSValue EXPORT(hot_get_length)(Site site, Cache *cache, JSValue value) {
  return is_flat_string(value) ? js_int32(JS_VALUE_GET_STRING(value)->len)
                               : hot_get_field(site, cache, value);
}

static inline bool is_plainly_writable(int flags) {
  return (flags & (JS_PROP_TMASK | JS_PROP_WRITABLE | JS_PROP_LENGTH)) == JS_PROP_WRITABLE;
}

static no_inline bool write_uncached(Site site, Cache *cache, JSValue target, JSValue value) {
  bool defines = *instruction_at(site) == OP_define_field;
  JSShape *before = NULL;
  JSObject *object = object_of(target);
  if (JS_IsObject(target) && !has_given_up(cache) && !way_for(cache, object->shape)) {
    Found found = look_up(object, name_at(site));
    bool is_own = found.holder == object;
    if (!found.is_cacheable) {
    } else if (is_own && (defines ? found.flags == JS_PROP_C_W_E : is_plainly_writable(found.flags))) {
      remember(cache, object, found, WAY_VALUE);
    } else if (!defines && (found.flags & JS_PROP_TMASK) == JS_PROP_GETSET) {
      remember(cache, object, found, WAY_ACCESSOR);
    } else if (!is_own && (defines || !found.holder || is_plainly_writable(found.flags)) &&
               object->shape->is_hashed && object->shape->prop_count < 2 * MAX_INSTANCE_SIZE) {
      before = js_dup_shape(object->shape);
    }
  }
  JSValue left = defines ? APPLY2(define_field, GIVING(site, 1), target, value)
                         : APPLY2(put_field, GIVING(site, 1), target, value);
  release(left);
  bool threw = JS_IsException(left);
  if (before && !threw && object->shape->is_hashed &&
      object->shape->prop_count == before->prop_count + 1) {
    remember_addition(cache, object, before);
  } else {
    js_free_shape_null(runtime, before);
  }
  return threw;
}

static inline bool has_capacity(JSObject *object, JSShape *shape) {
  return shape->prop_size <= object->shape->prop_size ||
         js_arena_usable_size(runtime, object->prop) >= shape->prop_size * sizeof(JSProperty);
}

static no_inline bool grow(JSObject *object, JSShape *shape) {
  JSProperty *larger = js_realloc_rt(runtime, object->prop, shape->prop_size * sizeof *larger);
  if (larger) object->prop = larger;
  return larger != NULL;
}

bool EXPORT(hot_put_field)(Site site, Cache *cache, JSValue target, JSValue value) {
  JSObject *object = object_of(target);
  Way *way = JS_IsObject(target) ? way_for(cache, object->shape) : NULL;
  if (!way) {
  } else if (way->kind == WAY_ADDITION) {
    if (object->extensible && !object->is_watched &&
        (has_capacity(object, way->next) || grow(object, way->next))) {
      // The cache holds the old shape, so this is not its last reference.
      JS_REF_COUNT(object->shape)--;
      object->shape = js_dup_shape(way->next);
      property_at(object, way->place)->u.value = value;
      return false;
    }
  } else if (way->kind == WAY_VALUE) {
    set_value(context, &property_at(object, way->place)->u.value, value);
    return false;
  } else if (property_at(object, way->place)->u.getset.setter) {
    JSObject *setter = property_at(object, way->place)->u.getset.setter;
    JSValue result = call_accessor(site, setter, target, 1, value);
    release(value);
    release(result);
    return JS_IsException(result);
  }
  return write_uncached(site, cache, target, value);
}

static inline JSProperty *private_field(JSValue object, JSValue name) {
  JSProperty *property = NULL;
  if (JS_IsObject(object) && JS_IsSymbol(name)) {
    find_own_property(&property, object_of(object), js_symbol_to_atom(context, name));
  }
  return property;
}

JSValue EXPORT(hot_get_private_field)(Site site, JSValue object, JSValue name) {
  JSProperty *property = private_field(object, name);
  return property ? property->u.value : lend(APPLY2(get_private_field, site, object, name));
}

/** It only borrows the value, which is not its last operand. */
bool EXPORT(hot_put_private_field)(Site site, JSValue object, JSValue value, JSValue name) {
  JSProperty *property = private_field(object, name);
  if (!property) return JS_IsException(APPLY3(put_private_field, site, object, value, name));
  set_value(context, &property->u.value, js_dup(value));
  return false;
}

JSValue EXPORT(hot_get_typed_element)(JSObject *array, uint32_t index) {
  JSValue element = JS_UNDEFINED;
  js_get_fast_array_element(context, array, index, &element);
  return lend(element);
}

JSValue EXPORT(hot_get_element)(Site site, JSValue holder, JSValue key) {
  if (is_index_of_string(holder, key)) {
    int unit = string_get(JS_VALUE_GET_STRING(holder), JS_VALUE_GET_INT(key));
    if (unit < (int)countof(characters)) return characters[unit];
  }
  JSObject *array = object_of(holder);
  uint32_t index = key;
  if (JS_IsObject(holder) && is_int(key) && is_typed_array(array->class_id) &&
      index < array->u.array.count) {
    int type = array->class_id;
    if (type == JS_CLASS_UINT8_ARRAY) return js_int32(array->u.array.u.uint8_ptr[index]);
    if (type == JS_CLASS_INT32_ARRAY) return js_int32(array->u.array.u.int32_ptr[index]);
    if (type == JS_CLASS_FLOAT64_ARRAY) return js_float64(array->u.array.u.double_ptr[index]);
    return hot_get_typed_element(array, index);
  }
  if (JS_IsObject(holder) && is_flat_string(key)) {
    JSString *name = JS_VALUE_GET_STRING(key);
    JSProperty *property;
    JSShapeProperty *entry = name->atom_type == JS_ATOM_TYPE_STRING
                                 ? find_own_property(&property, array, js_get_atom_index(runtime, name))
                                 : NULL;
    if (entry && !(entry->flags & JS_PROP_TMASK)) return property->u.value;
  }
  return lend(APPLY2(get_array_el, site, holder, key));
}

static inline bool put_typed_element(JSObject *array, uint32_t index, JSValue value) {
  int type = array->class_id;
  if (index >= array->u.array.count || typed_array_is_immutable(array)) return false;
  if (is_int(value) && (type == JS_CLASS_UINT8_ARRAY || type == JS_CLASS_INT8_ARRAY)) {
    array->u.array.u.uint8_ptr[index] = value;
  } else if (is_int(value) && (type == JS_CLASS_INT32_ARRAY || type == JS_CLASS_UINT32_ARRAY)) {
    array->u.array.u.uint32_ptr[index] = value;
  } else if (is_number(value) && type == JS_CLASS_FLOAT64_ARRAY) {
    array->u.array.u.double_ptr[index] = double_of(value);
  } else {
    return false;
  }
  return true;
}

bool EXPORT(hot_put_element)(Site site, JSValue holder, JSValue key, JSValue value) {
  if (JS_IsObject(holder) && is_int(key) && is_typed_array(object_of(holder)->class_id) &&
      put_typed_element(object_of(holder), key, value)) {
    return false;
  }
  return JS_IsException(APPLY3(put_array_el, GIVING(site, 2), holder, key, value));
}

/** A global's cache has its address, in a way whose shape only shows that it is filled. */
static void remember_global(Site site, Cache *cache, bool writes) {
  JSObject *lexicals = object_of(context->global_var_obj), *others = object_of(context->global_obj);
  JSProperty *property;
  JSShapeProperty *entry = find_own_property(&property, lexicals, name_at(site));
  if (!entry) entry = find_own_property(&property, others, name_at(site));
  if (entry && (writes ? is_plainly_writable(entry->flags) : !(entry->flags & JS_PROP_TMASK)) &&
      !JS_IsUninitialized(property->u.value)) {
    cache->ways[0] = (Way){.shape = lexicals->shape, .place = (uintptr_t)property};
    watch(cache, lexicals);
    watch(cache, others);
  }
}

JSValue EXPORT(hot_get_global)(Site site, Cache *cache) {
  remember_global(site, cache, false);
  return lend(apply(handlers[*instruction_at(site)], site, 0, 0, 0, 0));
}

bool EXPORT(hot_put_global)(Site site, Cache *cache, JSValue value) {
  remember_global(site, cache, true);
  return JS_IsException(APPLY1(put_var, GIVING(site, 0), value));
}

/** The function's bytecode keeps a constant alive, unless it is a name that is a number. */
JSValue EXPORT(hot_get_constant)(Site site, JSValue *cache) {
  JSValue constant = apply(handlers[*instruction_at(site)], site, 0, 0, 0, 0);
  if (JS_VALUE_HAS_REF_COUNT(constant) && JS_REF_COUNT(JS_VALUE_GET_PTR(constant)) > 1) {
    hot_release(constant);
  }
  if (!JS_IsException(constant)) *cache = constant;
  return constant;
}
