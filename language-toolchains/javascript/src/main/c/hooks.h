// What the edits in interpreter/edits.py have QuickJS use.

#include <stdbool.h>
#include <stdint.h>

#include <quickjs.h>

struct DynBuf;
struct JSFunctionBytecode;
struct JSStackFrame;
struct JSString;

/** A compiled function. `argc` may have CONSTRUCTING added, or be VISITING. */
typedef JSValue Code(JSValue function, JSValue this, int argc, JSValue *argv);

/** The part of a function's bytecode object that sampling.c looks after. */
typedef struct {
  /** Is entered at a loop that the interpreter has begun. */
  Code *loops;
  /** The same, if calls can enter it too. */
  Code *whole;
  uint8_t *caches;
  uint32_t samples : 20;
  /** How many properties its last instance had, if it is a constructor. */
  uint32_t instance_size : 6;
  uint32_t is_called : 1;
  uint32_t was_compiled : 1;
  uint32_t is_refused : 1;
} Heat;

/** Where and how the interpreter is to go on with a frame that compiled code has left. */
typedef uint32_t Exit;
enum { EXIT_CONTINUE = 1, EXIT_THROW, EXIT_RETURN };
#define EXIT(kind, offset, depth) ((kind) << 24 | (depth) << 16 | (offset))
#define EXIT_KIND(exit) ((exit) >> 24)
#define EXIT_DEPTH(exit) ((exit) >> 16 & 0xFF)
#define EXIT_OFFSET(exit) ((exit) & 0xFFFF)

/** How many calls and turns of loops are left before the next sample. */
static int until_sample;

#define AFTER_JUMP(from) \
  if (pc < (from) && (b->heat.loops || --until_sample <= 0)) goto looping

#define AT_LOOP \
  if (b->heat.loops || sample(b, false)) { \
    Exit exit = visit(sf, pc - b->byte_code_buf, this_obj, new_target, argc, argv); \
    pc = b->byte_code_buf + EXIT_OFFSET(exit); \
    sp = stack_buf + EXIT_DEPTH(exit); \
    if (EXIT_KIND(exit) == EXIT_THROW) goto exception; \
    if (EXIT_KIND(exit) == EXIT_RETURN) { \
      ret_val = *--sp; \
      goto done; \
    } \
  } \
  goto restart

#define BEFORE_RESHAPING(object) \
  if (unlikely((object)->is_watched)) note_reshaping(object)

static bool sample(struct JSFunctionBytecode *function, bool is_call);
static Exit visit(struct JSStackFrame *frame, int offset, JSValue this, JSValue new_target,
                  int argc, JSValue *argv);
static void note_reshaping(JSObject *object);
static JSValue advance_cursor(JSValue *loop, int *done);
static inline int define_quickly(JSContext *ctx, JSValue target, JSAtom name, JSValue value, int flags);
static JSValue json_number(const uint8_t *start, const uint8_t *end);
static JSValue iso_date(const double *fields);
static JSValue plain_json(JSValue value);
static void write_heading(struct DynBuf *out, JSValue error);
static JSValue throw_not_a_function(void);
static int local_offset(int64_t milliseconds, bool is_local);
static JSValue with_zone_name(const char *text, int length, JSValue date);
static void note_match(struct JSString *program, JSValue subject, int start);
static JSValue reaction_for(JSValue handler);

/** A string for each Latin-1 character, so that indexing a string allocates nothing. */
static JSValue characters[256];
