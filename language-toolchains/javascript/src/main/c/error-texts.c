// Words errors as V8 does, where programs and their authors rely on that.

/** A property that is plainly a string, found without running any code. Otherwise NULL. */
static const char *plain_text_of(JSValue owner, JSAtom name) {
  JSObject *object = JS_IsObject(owner) ? object_of(owner) : NULL;
  for (JSProperty *property; object; object = object->shape->proto) {
    JSShapeProperty *entry = find_own_property(&property, object, name);
    if (!entry) continue;
    bool is_text = !(entry->flags & JS_PROP_TMASK) && JS_IsString(property->u.value);
    return is_text ? JS_ToCString(context, property->u.value) : NULL;
  }
  return NULL;
}

/** The first line of a stack trace. */
static void write_heading(DynBuf *out, JSValue error) {
  const char *name = plain_text_of(error, JS_ATOM_name);
  const char *message = plain_text_of(error, JS_ATOM_message);
  dbuf_putstr(out, name ? name : "Error");
  if (message && *message) dbuf_printf(out, ": %s", message);
  dbuf_putc(out, '\n');
  JS_FreeCString(context, name);
  JS_FreeCString(context, message);
}

enum { UNKNOWN = -1, MAX_NAMED_STEPS = 6 };

/** What is known of an instruction, by its offset. */
typedef struct {
  /** The instruction that gave the object whose property this one reads. */
  int owner;
  /** The depth of the operands at a jump to it, plus one. */
  int depth_on_jump;
} Note;

static int operands_taken(const uint8_t *pc) {
  const JSOpCode *op = &short_opcode_info(*pc);
  if (op->fmt == OP_FMT_npopx) return op->n_pop + *pc - OP_call0;
  return op->n_pop + (op->fmt == OP_FMT_npop || op->fmt == OP_FMT_npop_u16 ? get_u16(pc + 1) : 0);
}

static int jump_target(const uint8_t *code, int at) {
  switch (short_opcode_info(code[at]).fmt) {
    case OP_FMT_label8: return at + 1 + get_i8(code + at + 1);
    case OP_FMT_label16: return at + 1 + get_i16(code + at + 1);
    case OP_FMT_label: return at + 1 + get_i32(code + at + 1);
    default: return UNKNOWN;
  }
}

/** Follows the operands up to the call that ends at `end`. Returns the instruction that gave its callee. */
static int find_callee(JSFunctionBytecode *b, int end, Note *notes, int *makers) {
  const uint8_t *code = b->byte_code_buf;
  for (int at = 0, depth = 0; at < end; at += short_opcode_info(code[at]).size) {
    int op = code[at], taken = operands_taken(code + at), given = short_opcode_info(op).n_push;
    if (notes[at].depth_on_jump) {
      depth = notes[at].depth_on_jump - 1;
      // Which branch gave the top value is not known.
      if (depth > 0 && makers[depth - 1] > notes[at].owner) makers[depth - 1] = UNKNOWN;
    }
    depth = max_int(depth - taken, 0);
    if (at + short_opcode_info(op).size == end) {
      bool is_method = op == OP_call_method || op == OP_tail_call_method;
      bool is_call = op == OP_call || op == OP_tail_call || (op >= OP_call0 && op <= OP_call3);
      return is_method ? makers[depth + 1] : is_call ? makers[depth] : UNKNOWN;
    }
    notes[at].owner = taken ? makers[depth] : UNKNOWN;
    for (int i = 0; i < given && depth < b->stack_size; i++) makers[depth++] = at;
    int target = jump_target(code, at);
    if (target > at && target < end) notes[target] = (Note){at - 1, depth + 1};
  }
  return UNKNOWN;
}

static JSAtom variable_read_at(JSFunctionBytecode *b, const uint8_t *pc) {
  int op = *pc;
  if (op == OP_get_var || op == OP_get_var_undef) return get_u32(pc + 1);
  if (op == OP_get_var_ref || op == OP_get_var_ref_check) return b->closure_var[get_u16(pc + 1)].var_name;
  if (op >= OP_get_var_ref0 && op <= OP_get_var_ref3) return b->closure_var[op - OP_get_var_ref0].var_name;
  int index = op == OP_get_arg                           ? get_u16(pc + 1)
              : op >= OP_get_arg0 && op <= OP_get_arg3   ? op - OP_get_arg0
              : op == OP_get_loc || op == OP_get_loc_check ? b->arg_count + get_u16(pc + 1)
              : op == OP_get_loc8                        ? b->arg_count + pc[1]
              : op >= OP_get_loc0 && op <= OP_get_loc3   ? b->arg_count + op - OP_get_loc0
                                                         : UNKNOWN;
  return index == UNKNOWN || !b->vardefs ? JS_ATOM_NULL : b->vardefs[index].var_name;
}

/** Writes such a text as `order.lines[...].total`. */
static void write_expression(DynBuf *out, JSFunctionBytecode *b, Note *notes, int at, int steps) {
  char name[ATOM_GET_STR_BUF_SIZE];
  const uint8_t *pc = b->byte_code_buf + at;
  int op = at == UNKNOWN || steps == MAX_NAMED_STEPS ? OP_invalid : *pc;
  bool is_field = op == OP_get_field || op == OP_get_field2;
  bool is_element = op == OP_get_array_el || op == OP_get_array_el2;
  JSAtom variable = op == OP_invalid ? JS_ATOM_NULL : variable_read_at(b, pc);
  if (is_field || is_element || op == OP_get_length) {
    write_expression(out, b, notes, notes[at].owner, steps + 1);
    dbuf_putstr(out, is_field ? "." : is_element ? "[...]" : ".length");
    if (is_field) dbuf_putstr(out, JS_AtomGetStr(context, name, sizeof name, get_u32(pc + 1)));
  } else if (variable != JS_ATOM_NULL) {
    dbuf_putstr(out, JS_AtomGetStr(context, name, sizeof name, variable));
  } else {
    dbuf_putstr(out, "(intermediate value)");
  }
}

static no_inline JSValue throw_not_a_function(void) {
  JSStackFrame *frame = runtime->current_stack_frame;
  if (!frame || !js_class_has_bytecode(object_of(frame->cur_func)->class_id) || !frame->cur_pc) {
    return JS_ThrowTypeErrorNotAFunction(context);
  }
  JSFunctionBytecode *b = bytecode_of(frame->cur_func);
  int end = frame->cur_pc - b->byte_code_buf;
  Note *notes = js_mallocz(context, (end + 1) * sizeof *notes + (b->stack_size + 2) * sizeof(int));
  if (!notes) return JS_EXCEPTION;
  int callee = find_callee(b, end, notes, (int *)(notes + end + 1));
  DynBuf text;
  dbuf_init(&text);
  write_expression(&text, b, notes, callee, 0);
  JS_ThrowTypeError(context, "%.*s is not a function", (int)text.size, text.buf);
  dbuf_free(&text);
  js_free(context, notes);
  return JS_EXCEPTION;
}
