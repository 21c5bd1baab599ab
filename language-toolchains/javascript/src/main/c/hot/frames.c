// The frames of compiled functions. They are laid out as the interpreter's are, so that it can take
// one over for whatever is rare: an exception, a `finally`, a `yield`.

enum { CONSTRUCTING = 1 << 30, VISITING = -1 };

/** What a function was called with. */
typedef struct {
  JSValue this, new_target;
  int argc;
  JSValue *argv;
} Call;

/** Its arguments, variables and operands follow it, and then its captured variables' references. */
typedef struct {
  Call call;
  JSAsyncFunctionState state;
} Frame;

/** Takes the place of the arguments when code is entered at a loop, on the interpreter's frame. */
typedef struct {
  Call call;
  JSStackFrame *frame;
  int offset;
} Visit;

/** The `new.target` of the compiled function that is about to be entered. */
static JSValue pending_new_target;

static inline JSObject *object_of(JSValue value) { return JS_VALUE_GET_OBJ(value); }

static inline JSFunctionBytecode *bytecode_of(JSValue function) {
  return object_of(function)->u.func.function_bytecode;
}

static inline bool is_instance(JSValue value, int class_id) {
  return JS_IsObject(value) && object_of(value)->class_id == class_id;
}

static inline JSValue *operands_of(JSStackFrame *frame) {
  return frame->var_buf + bytecode_of(frame->cur_func)->var_count;
}

void EXPORT(hot_retain)(JSValue counted) { JS_REF_COUNT(JS_VALUE_GET_PTR(counted))++; }

void EXPORT(hot_release)(JSValue counted) {
  if (--JS_REF_COUNT(JS_VALUE_GET_PTR(counted)) <= 0) js_free_value_rt(runtime, counted);
}

static inline void release(JSValue value) {
  if (JS_VALUE_HAS_REF_COUNT(value)) hot_release(value);
}

JSValue EXPORT(hot_overflow)(void) { return JS_ThrowStackOverflow(context); }

/** Fills in what most functions do without, unless the interpreter takes their frame over. */
void EXPORT(hot_furnish)(Frame *frame, JSValue this, int argc, JSValue *argv) {
  JSStackFrame *sf = &frame->state.frame;
  JSFunctionBytecode *b = bytecode_of(sf->cur_func);
  JSValue new_target = argc & CONSTRUCTING ? pending_new_target : JS_UNDEFINED;
  argc &= ~CONSTRUCTING;
  frame->call = (Call){this, new_target, argc, argv};
  sf->arg_buf = (JSValue *)(frame + 1);
  sf->arg_count = b->arg_count;
  for (int i = 0; i < b->arg_count; i++) sf->arg_buf[i] = i < argc ? js_dup(argv[i]) : JS_UNDEFINED;
  sf->var_refs = (JSVarRef **)(sf->var_buf + b->var_count + b->stack_size);
  sf->var_ref_count = b->var_ref_count;
  for (int i = 0; i < b->var_ref_count; i++) sf->var_refs[i] = NULL;
  sf->cur_gc_obj = NULL;
}

/** Undoes that, as a function returns. */
void EXPORT(hot_unfurnish)(JSStackFrame *sf) {
  close_var_refs(runtime, sf);
  for (int i = 0; i < sf->arg_count; i++) release(sf->arg_buf[i]);
}

/** Has the interpreter finish a call whose frame is furnished, and has all its values. */
JSValue EXPORT(hot_hand_over)(Frame *frame, Exit exit) {
  JSStackFrame *sf = &frame->state.frame;
  sf->cur_pc = bytecode_of(sf->cur_func)->byte_code_buf + EXIT_OFFSET(exit);
  sf->cur_sp = operands_of(sf) + EXIT_DEPTH(exit);
  frame->state.throw_flag = EXIT_KIND(exit) == EXIT_THROW;
  runtime->current_stack_frame = sf->prev_frame;
  Call *call = &frame->call;
  return interpret(context, JS_MKPTR(JS_TAG_INT, &frame->state), call->this, call->new_target,
                   call->argc, call->argv, JS_CALL_FLAG_GENERATOR);
}

static no_inline Exit visit(JSStackFrame *frame, int offset, JSValue this, JSValue new_target,
                            int argc, JSValue *argv) {
  Visit entry = {{this, new_target, argc, argv}, frame, offset};
  Code *loops = bytecode_of(frame->cur_func)->heat.loops;
  return (Exit)loops(frame->cur_func, this, VISITING, (JSValue *)&entry);
}
