// The interpreter's own code for each opcode, as a function. These are the slow paths of compiled
// code, and all that it has for the rarer opcodes, so the two cannot disagree about them.

/** Returns the new top of the stack, with FAILED added if the instruction threw. */
typedef uintptr_t Handler(uint8_t *pc, JSValue *sp, Call *call);
enum { FAILED = 1 };

#undef CASE
#undef DEFAULT
#undef BREAK
#undef AFTER_JUMP
#define CASE(op) case op
#define DEFAULT default
#define BREAK return (uintptr_t)sp
#define AFTER_JUMP(from) (void)(from)

// The names are those that the interpreter's cases use. Each handler keeps only what it needs.
__attribute__((always_inline))
static inline uintptr_t handle(int opcode, uint8_t *pc, JSValue *sp, Call *call) {
  JSRuntime *rt = runtime;
  JSContext *ctx = context, *caller_ctx = context;
  JSStackFrame *sf = rt->current_stack_frame;
  JSValue func_obj = sf->cur_func, this_obj = call->this, new_target = call->new_target, ret_val;
  JSObject *p = object_of(func_obj);
  JSFunctionBytecode *b = p->u.func.function_bytecode;
  JSVarRef **var_refs = p->u.func.var_refs;
  JSValue *arg_buf = sf->arg_buf, *var_buf = sf->var_buf, *stack_buf = var_buf + b->var_count;
  JSValue *argv = call->argv, *call_argv;
  int argc = call->argc, call_argc, i;
  uint8_t *jumped_from;
  switch (opcode) {
#include <cases.inc>
  }
done:
done_generator:
  abort();
exception:
  return (uintptr_t)sp + FAILED;
}

#define FMT(format)
#define def(name, size, pops, pushes, format)
#define DEF(name, size, pops, pushes, format) \
  static no_inline uintptr_t handle_##name(uint8_t *pc, JSValue *sp, Call *call) { \
    return handle(OP_##name, pc, sp, call); \
  }
#include <quickjs-opcode.h>

#define def(name, size, pops, pushes, format)
#define DEF(name, size, pops, pushes, format) handle_##name,
static Handler *const handlers[] = {
#include <quickjs-opcode.h>
};

/** An instruction's offset. Above it is a bit for each operand that the callee must release. */
typedef uint32_t Site;
#define IS_GIVEN(site, operand) ((site) >> (16 + (operand)) & 1)

static inline uint8_t *instruction_at(Site site) {
  return bytecode_of(runtime->current_stack_frame->cur_func)->byte_code_buf + (site & 0xFFFF);
}

/** Runs an instruction on the frame's own stack. Returns 0 unless it threw. */
Exit EXPORT(hot_step)(Site site, JSValue *sp, Call *call) {
  uint8_t *pc = instruction_at(site);
  JSStackFrame *frame = runtime->current_stack_frame;
  frame->cur_pc = pc + 1;
  uintptr_t top = handlers[*pc](pc + 1, sp, call);
  if (likely(!(top & FAILED))) return 0;
  return EXIT(EXIT_THROW, site + 1, (JSValue *)(top - FAILED) - operands_of(frame));
}

/** Runs an instruction that has up to three operands. Returns its last result, if it has one. */
static no_inline JSValue apply(Handler *handler, Site site, int count, JSValue a, JSValue b,
                               JSValue c) {
  JSValue stack[5] = {a, b, c};
  for (int i = 0; i < count; i++) {
    if (!IS_GIVEN(site, i)) js_dup(stack[i]);
  }
  uint8_t *pc = instruction_at(site) + 1;
  runtime->current_stack_frame->cur_pc = pc;
  uintptr_t end = handler(pc, stack + count, NULL);
  JSValue *top = (JSValue *)(end & ~FAILED);
  JSValue result = end & FAILED ? JS_EXCEPTION : top > stack ? *--top : JS_UNDEFINED;
  while (top > stack) release(*--top);
  return result;
}

#define APPLY0(name, site) apply(handle_##name, site, 0, 0, 0, 0)
#define APPLY1(name, site, a) apply(handle_##name, site, 1, a, 0, 0)
#define APPLY2(name, site, a, b) apply(handle_##name, site, 2, a, b, 0)
#define APPLY3(name, site, a, b, c) apply(handle_##name, site, 3, a, b, c)

/** Keeps the latest value that a slow path made and lent to compiled code. */
static JSValue last_lent;

static inline JSValue lend(JSValue owned) {
  if (JS_VALUE_HAS_REF_COUNT(owned)) set_value(context, &last_lent, owned);
  return owned;
}
