// The local zone is the one that `process.env.TZ` names at each moment, as in Node.

/** These take the variable's value, or `undefined` for the one that the job was given. */
int IMPORT(host_zone_offset)(JSValue zone, double milliseconds, bool is_local);
JSValue IMPORT(host_zone_name)(JSValue zone, double milliseconds);

/** `process.env`, once a program has used it. */
static JSValue environment = JS_UNDEFINED;
static JSAtom zone_variable;

static JSValue watch_environment(JSContext *ctx, JSValue this, int argc, JSValue *argv) {
  set_value(ctx, &environment, js_dup(argv[0]));
  zone_variable = JS_NewAtom(ctx, "TZ");
  return JS_UNDEFINED;
}

/** Lends the variable's value, which is `null` if it is not set. */
static JSValue local_zone(void) {
  if (!JS_IsObject(environment)) return JS_UNDEFINED;
  JSProperty *property;
  JSShapeProperty *entry = find_own_property(&property, object_of(environment), zone_variable);
  bool is_text = entry && !(entry->flags & JS_PROP_TMASK) && JS_IsString(property->u.value);
  return is_text ? property->u.value : JS_NULL;
}

/** In minutes west of UTC, at an instant or at a reading of the local clock. */
static int local_offset(int64_t milliseconds, bool is_local) {
  JSValue zone = local_zone();
  return JS_IsNull(zone) ? 0 : -host_zone_offset(zone, milliseconds, is_local) / 60000;
}

static JSValue with_zone_name(const char *text, int length, JSValue date) {
  JSValue name = host_zone_name(local_zone(), double_of(object_of(date)->u.object_data));
  if (JS_IsException(name)) return name;
  return JS_ConcatString(context, js_new_string8_len(context, text, length), name);
}
