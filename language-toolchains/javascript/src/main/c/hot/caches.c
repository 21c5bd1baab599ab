// Inline caches: each place in compiled code that names a property remembers where objects of a few
// shapes have it.
//
// QuickJS changes a shape in place only while one object has it, so a cache that holds a shared
// shape can trust it. Anything else that an answer depends on, such as a prototype, is watched: when
// it is about to change its layout, all caches with such answers are emptied.

enum { WAYS = 4, MAX_EVICTIONS = 24, MAX_RESHAPINGS = 7 };

/** A place below this is an offset into the object's own properties. Any other is an address. */
enum { OWN_LIMIT = 1 << 20 };

typedef enum { WAY_VALUE, WAY_ACCESSOR, WAY_ADDITION } WayKind;

typedef struct {
  /** The shape that it is for, or NULL. */
  JSShape *shape;
  uintptr_t place;
  WayKind kind;
  /** References that it owns: to `shape`, and to the one that an addition leads to. */
  JSShape *held, *next;
} Way;

typedef struct Cache {
  /** Compiled code tests the first by itself, so that is always of the kind WAY_VALUE. */
  Way ways[WAYS];
  struct Cache *next_dependent;
  uint8_t evictions;
  bool is_dependent;
} Cache;

static Cache *dependents;

static const JSProperty absent = {.u.value = JS_UNDEFINED};

static inline JSProperty *property_at(JSObject *object, uintptr_t place) {
  return (JSProperty *)(place < OWN_LIMIT ? (uintptr_t)object->prop + place : place);
}

static inline Way *way_for(Cache *cache, JSShape *shape) {
  Way *ways = cache->ways;
  return ways[0].shape == shape   ? &ways[0]
         : ways[1].shape == shape ? &ways[1]
         : ways[2].shape == shape ? &ways[2]
         : ways[3].shape == shape ? &ways[3]
                                  : NULL;
}

/** It runs while an object is half changed, so it frees nothing. */
static no_inline void note_reshaping(JSObject *object) {
  object->is_watched = false;
  if (object->reshapings < MAX_RESHAPINGS) object->reshapings++;
  for (; dependents; dependents = dependents->next_dependent) {
    dependents->is_dependent = false;
    for (int i = 0; i < WAYS; i++) dependents->ways[i].shape = NULL;
  }
}

static void watch(Cache *cache, JSObject *object) {
  object->is_watched = true;
  if (!cache->is_dependent) {
    cache->is_dependent = true;
    cache->next_dependent = dependents;
    dependents = cache;
  }
}

static void empty_way(Way *way) {
  Way old = *way;
  *way = (Way){0};
  js_free_shape_null(runtime, old.held);
  js_free_shape_null(runtime, old.next);
}

static inline bool has_given_up(Cache *cache) { return cache->evictions >= MAX_EVICTIONS; }

/** Returns an empty way that may be of a kind. */
static Way *vacancy(Cache *cache, WayKind kind) {
  int first = kind == WAY_VALUE ? 0 : 1, i = first;
  while (i < WAYS && cache->ways[i].shape) i++;
  if (i == WAYS) i = first + cache->evictions++ % (WAYS - first);
  empty_way(&cache->ways[i]);
  return &cache->ways[i];
}

/** Whether an object may have properties which its shape does not show. */
static bool may_hide(JSObject *object) {
  if (!object->is_exotic) return false;
  return !is_typed_array(object->class_id) && object->class_id != JS_CLASS_ARRAY && object->class_id != JS_CLASS_STRING &&
         object->class_id != JS_CLASS_ARGUMENTS && object->class_id != JS_CLASS_MAPPED_ARGUMENTS;
}

/** Where a property is. If nothing has it, `holder` is NULL. */
typedef struct {
  bool is_cacheable;
  JSObject *holder;
  const JSProperty *property;
  int flags;
} Found;

static Found look_up(JSObject *receiver, JSAtom name) {
  bool is_unsteady = !receiver->shape->is_hashed && receiver->reshapings == MAX_RESHAPINGS;
  // A typed array treats such names as `Infinity` as indices, and may share a shape with anything.
  if (is_unsteady || __JS_AtomIsTaggedInt(name) || JS_AtomIsNumericIndex(context, name)) return (Found){0};
  for (JSObject *object = receiver; object; object = object->shape->proto) {
    JSProperty *property;
    JSShapeProperty *entry = find_own_property(&property, object, name);
    if (entry) return (Found){true, object, property, entry->flags};
    // A proxy has the shape of an empty object with no prototype.
    if (may_hide(object) || !receiver->shape->proto) return (Found){0};
  }
  return (Found){true, NULL, &absent, 0};
}

static void watch_prototypes(Cache *cache, JSObject *receiver, JSObject *last) {
  for (JSObject *object = receiver; object != last && object->shape->proto;) {
    object = object->shape->proto;
    watch(cache, object);
  }
}

static void remember(Cache *cache, JSObject *receiver, Found found, WayKind kind) {
  uintptr_t place = (uintptr_t)found.property;
  if (found.holder == receiver) {
    place -= (uintptr_t)receiver->prop;
    if (place >= OWN_LIMIT) return;
  }
  Way *way = vacancy(cache, kind);
  JSShape *shape = receiver->shape;
  *way = (Way){shape, place, kind, shape->is_hashed ? js_dup_shape(shape) : NULL, NULL};
  if (!shape->is_hashed) watch(cache, receiver);
  watch_prototypes(cache, receiver, found.holder);
}

/** Takes over a reference to the shape that the receiver had before it gained its last property. */
static void remember_addition(Cache *cache, JSObject *receiver, JSShape *before) {
  Way *way = vacancy(cache, WAY_ADDITION);
  uintptr_t place = before->prop_count * sizeof(JSProperty);
  *way = (Way){before, place, WAY_ADDITION, before, js_dup_shape(receiver->shape)};
  watch_prototypes(cache, receiver, NULL);
}
