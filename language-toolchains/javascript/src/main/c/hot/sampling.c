// Finds the hot functions, and has the host compile them.
//
// One call or turn of a loop in every `sample_period` counts for the function that it is in. A
// counter in each function would do as well, but would dirty the pages of all that a short call uses.

enum { NOT_YET, NEVER = -1 };
enum { MAX_BYTECODE = 0xFFFF, MAX_SAMPLES = (1 << 20) - 1, SAMPLES_BETWEEN_ASKING = 64 };

/** A prime, so that no loop keeps step with it. */
static int sample_period = 61;
static int samples_before_asking = 2;

/** What the host is told of a function. GuestFunction.java has the format of what follows it. */
typedef struct {
  uint32_t is_whole, is_strict, arguments, variables, operands, captured, closed_over, constants;
  uint32_t length;
} Description;

/** A function that has code, which it keeps until the call ends. */
typedef struct Installed {
  struct Installed *next;
  JSFunctionBytecode *function;
  uint32_t cache_count;
  Cache caches[];
} Installed;

static Installed *installed;

/** Returns NOT_YET, NEVER, or else the code, for which it has called `hot_install`. */
intptr_t IMPORT(host_compile)(JSFunctionBytecode *function, void *description, int length,
                              int samples, int new_samples);

static inline JSValue value_of(JSFunctionBytecode *function) {
  return JS_MKPTR(JS_TAG_FUNCTION_BYTECODE, function);
}

/** Names are left out. Code finds them as it runs, so their numbers need not be the same next time. */
static void describe_bytecode(DynBuf *out, JSFunctionBytecode *b) {
  for (uint8_t *pc = b->byte_code_buf; pc < b->byte_code_buf + b->byte_code_len;) {
    const JSOpCode *op = &short_opcode_info(*pc);
    bool has_name = op->fmt >= OP_FMT_atom && op->fmt <= OP_FMT_atom_label_u16;
    for (int i = 0; i < op->size; i++, pc++) dbuf_putc(out, has_name && i >= 1 && i <= 4 ? 0 : *pc);
  }
}

static void describe(DynBuf *out, JSFunctionBytecode *b) {
  Description header = {b->heat.is_called, b->is_strict_mode,    b->arg_count,
                        b->var_count,      b->stack_size,        b->var_ref_count,
                        b->closure_var_count, b->cpool_count,    b->byte_code_len};
  dbuf_put(out, &header, sizeof header);
  for (int i = 0; i < b->arg_count + b->var_count; i++) {
    dbuf_putc(out, !b->vardefs || b->vardefs[i].is_captured);
  }
  for (int i = 0; i < b->cpool_count; i++) {
    dbuf_put_u64(out, JS_IsNumber(b->cpool[i]) ? b->cpool[i] : JS_UNDEFINED);
  }
  describe_bytecode(out, b);
}

/** Returns the function's caches, or NULL. */
Cache *EXPORT(hot_install)(JSFunctionBytecode *function, uint32_t cache_count) {
  Installed *entry = calloc(1, sizeof *entry + cache_count * sizeof(Cache));
  if (!entry) return NULL;
  *entry = (Installed){installed, function, cache_count};
  installed = entry;
  js_dup(value_of(function));
  function->heat.caches = (uint8_t *)entry->caches;
  return entry->caches;
}

static void ask_for_code(JSFunctionBytecode *b, int new_samples) {
  DynBuf description;
  dbuf_init(&description);
  describe(&description, b);
  intptr_t answer = description.error ? NOT_YET
                                      : host_compile(b, description.buf, description.size,
                                                     b->heat.samples, new_samples);
  dbuf_free(&description);
  b->heat.is_refused = answer == NEVER;
  b->heat.was_compiled = answer > 0;
  if (answer > 0) {
    b->heat.loops = (Code *)answer;
    b->heat.whole = b->heat.is_called ? b->heat.loops : NULL;
  }
}

/** Returns whether the function now has code. */
static no_inline bool sample(JSFunctionBytecode *b, bool is_call) {
  until_sample = sample_period;
  Heat *heat = &b->heat;
  if (heat->is_refused || b->byte_code_len > MAX_BYTECODE) return false;
  heat->is_called |= is_call;
  int samples = heat->samples = min_int(heat->samples + 1, MAX_SAMPLES);
  if (heat->was_compiled) {
    ask_for_code(b, 1);
  } else if (samples % SAMPLES_BETWEEN_ASKING == 0) {
    ask_for_code(b, min_int(samples / 2, SAMPLES_BETWEEN_ASKING));
  } else if (samples >= samples_before_asking && samples < SAMPLES_BETWEEN_ASKING &&
             (samples & (samples - 1)) == 0) {
    ask_for_code(b, samples / 2);
  }
  return heat->loops != NULL;
}

/** With a period of 1, each function is offered to the host as it is first called. */
void EXPORT(hot_set_period)(int period) {
  until_sample = sample_period = period;
  samples_before_asking = 1;
}

/** Drops all code, none of which may be running. */
void EXPORT(hot_forget)(void) {
  dependents = NULL;
  for (Installed *entry; (entry = installed); free(entry)) {
    installed = entry->next;
    for (Cache *cache = entry->caches; cache < entry->caches + entry->cache_count; cache++) {
      for (int i = 0; i < WAYS; i++) empty_way(&cache->ways[i]);
    }
    Heat *heat = &entry->function->heat;
    heat->loops = heat->whole = NULL;
    release(value_of(entry->function));
  }
  set_value(context, &last_lent, JS_UNDEFINED);
}
