// Starts the interpreter, and connects it to the host. QuickJs.java is the other side.

/** A collection visits, and so dirties, the whole snapshot. Short calls should have none. */
enum { ALLOCATION_BEFORE_COLLECTING = 4 << 20 };

JSValue IMPORT(host_call)(int function, JSValue first, JSValue second, JSValue third);
void IMPORT(host_promise_rejection)(JSValue promise, JSValue reason, bool is_handled);
char *IMPORT(host_module_normalize)(const char *importer, const char *specifier);
char *IMPORT(host_module_load)(const char *name, size_t *length);

static JSValue call_host(JSContext *ctx, JSValue this, int argc, JSValue *argv, int function) {
  return host_call(function, argv[0], argv[1], argv[2]);
}

static void track_rejection(JSContext *ctx, JSValue promise, JSValue reason, bool is_handled,
                            void *unused) {
  host_promise_rejection(js_dup(promise), js_dup(reason), is_handled);
}

static char *resolve_module(JSContext *ctx, const char *importer, const char *specifier,
                            void *unused) {
  char *name = host_module_normalize(importer, specifier);
  char *copy = name ? js_strdup(ctx, name) : NULL;
  free(name);
  return copy;
}

static JSModuleDef *load_module(JSContext *ctx, const char *name, void *unused) {
  size_t length;
  char *source = host_module_load(name, &length);
  if (!source) return NULL;
  JSValue module = JS_Eval(ctx, source, length, name, JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY);
  free(source);
  if (JS_IsException(module)) return NULL;
  // The context keeps it.
  JS_FreeValue(ctx, module);
  return JS_VALUE_GET_PTR(module);
}

static JSValue run_jobs(JSContext *ctx, JSValue this, int argc, JSValue *argv) {
  int status;
  while ((status = JS_ExecutePendingJob(runtime, &ctx)) > 0) continue;
  return status < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

static const JSCFunctionListEntry FUNCTIONS_IN_C[] = {
    JS_CFUNC_DEF("encodePlain", 1, encode_plain),
    JS_CFUNC_DEF("runJobs", 0, run_jobs),
    JS_CFUNC_DEF("startHostCall", 4, start_host_call),
    JS_CFUNC_DEF("awaitsReplies", 0, awaits_replies),
    JS_CFUNC_DEF("deliverReplyWith", 2, deliver_reply),
    JS_CFUNC_DEF("abandonHostCall", 2, abandon_host_call),
    JS_CFUNC_DEF("forgetHostCalls", 0, forget_host_calls),
    JS_CFUNC_DEF("nextRow", 1, next_row),
    JS_CFUNC_DEF("answerRow", 2, answer_row),
    JS_CFUNC_DEF("watchEnvironment", 1, watch_environment),
    JS_CFUNC_DEF("lastMatch", 0, last_match),
    JS_CFUNC_DEF("forgetMatch", 0, forget_match),
    JS_CFUNC_DEF("copyIterator", 1, copy_iterator),
    JS_CFUNC_DEF("heapBytes", 0, heap_bytes),
    JS_CFUNC_DEF("wrapReactionsWith", 1, wrap_reactions_with),
};

/** Returns an object for the host's functions, which already has those that are written in C. */
JSValue EXPORT(cloche_start)(size_t stack_bytes) {
  runtime = JS_NewRuntime();
  JS_SetMaxStackSize(runtime, stack_bytes);
  for (size_t i = 0; i < countof(characters); i++) {
    JSString *character = js_alloc_string_rt(runtime, 1, false);
    memcpy(str8(character), (char[]){i, '\0'}, 2);
    characters[i] = JS_MKPTR(JS_TAG_STRING, character);
  }
  context = JS_NewContext(runtime);
  JS_SetHostPromiseRejectionTracker(runtime, track_rejection, NULL);
  JS_SetModuleLoaderFunc(runtime, resolve_module, load_module, NULL);
  until_sample = sample_period;
  own_file = JS_NewAtom(context, "cloche:prelude");
  note_date_methods();
  JSValue functions = JS_NewObject(context);
  JS_SetPropertyFunctionList(context, functions, FUNCTIONS_IN_C, countof(FUNCTIONS_IN_C));
  return functions;
}

JSContext *EXPORT(cloche_context)(void) { return context; }

uintptr_t *EXPORT(cloche_stack_limit)(void) { return &runtime->stack_limit; }

JSValue EXPORT(cloche_new_host_function)(JSContext *ctx, const char *name, int number) {
  return JS_NewCFunctionMagic(ctx, call_host, name, 3, JS_CFUNC_generic_magic, number);
}

JSValue EXPORT(cloche_run_jobs)(void) { return run_jobs(context, JS_UNDEFINED, 0, NULL); }

void EXPORT(cloche_collect_garbage)(void) {
  JS_RunGC(runtime);
  JS_SetGCThreshold(runtime, runtime->malloc_state.malloc_size + ALLOCATION_BEFORE_COLLECTING);
}
