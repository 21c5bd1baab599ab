"""The changes to QuickJS. src/main/c/hooks.h declares what they use."""

import re
import sys
from pathlib import Path
from typing import NamedTuple


class Edit(NamedTuple):
    pattern: str
    replacement: str
    occurrences: int = 1


def _at_start_of(function: str, statement: str) -> Edit:
    return Edit(rf"(?m)^static [^;(]*\b{function}\([^;{{]*\{{", rf"\g<0> {statement}")


QUICKJS = (
    # A switch is one table in Wasm, where a computed goto is two.
    Edit(r"DIRECT_DISPATCH  1", "DIRECT_DISPATCH 0"),
    # Fuel does the work of interrupts.
    _at_start_of("js_poll_interrupts", "return 0;"),
    # Calls go through calls.c first, and loops may go on in compiled code.
    Edit(r"JSValue JS_CallInternal(\(JSContext \*caller_ctx)", r"no_inline JSValue interpret\1"),
    Edit(r"(?m)^    char \*source;\n(?=\} JSFunctionBytecode)", r"\g<0>    Heat heat;\n"),
    Edit(r" +size_t alloca_size;\n(?=\n#ifdef ENABLE_DUMPS)", r"\g<0>    uint8_t *jumped_from;\n"),
    Edit(
        r"(?s)(CASE\(OP_(?:goto|if_true|if_false)\d*\):)(.*?)if \(unlikely\(js_poll_int.*?;",
        r"\1 jumped_from = pc;\2AFTER_JUMP(jumped_from);",
        7,
    ),
    Edit(r"(?m)^ exception:\n(?= +if \(needs_backtrace)", r" looping: AT_LOOP;\n\g<0>"),
    # Recursion must meet the C stack's end, which is a RangeError, before that of the JVM's.
    Edit(r"alloca\(alloca_size\)", "alloca(alloca_size + 112)"),
    # Inline caches watch objects. Making a built-in method on first use moves nothing.
    Edit(r"uint8_t is_HTMLDDA : 1;", r"\g<0> uint8_t is_watched : 1, reshapings : 3;"),
    Edit(r"p->is_HTMLDDA = 0;", r"\g<0> p->is_watched = 0; p->reshapings = 0;"),
    _at_start_of("add_property", "BEFORE_RESHAPING(p);"),
    _at_start_of("js_shape_prepare_update", "BEFORE_RESHAPING(p);"),
    _at_start_of("free_object", "BEFORE_RESHAPING(p);"),
    Edit(
        r"(?s)(static int JS_AutoInitProperty\([^;{]*\{.*?)(if \(js_shape_prepare_update.*?;)",
        r"\1bool is_watched = p->is_watched; p->is_watched = 0; \2 p->is_watched = is_watched;",
    ),
    _at_start_of("js_new_string_char", "if (c < 256) return js_dup(characters[c]);"),
    # Compiled code may leave a cursor in the place of an array's iterator.
    Edit(
        r"JS_IteratorNext\(ctx, sp\[offset\], sp\[offset \+ 1\]",
        r"JS_IsUninitialized(sp[offset + 1]) ? advance_cursor(sp + offset, &done) : \g<0>",
    ),
    Edit(r"JS_IteratorClose\(ctx, sp\[-1\], ", r"!JS_IsUninitialized(sp[0]) && \g<0>", 2),
    # See shortcuts.c and value-writer.c.
    Edit(
        r"(?m)^int JS_DefinePropertyValue\([^;{]*\{",
        r"\g<0> int done = define_quickly(ctx, this_obj, prop, val, flags);"
        " if (done) return done;",
    ),
    Edit(r"js_float64\(strtod\(\(const char \*\)p_start, NULL\)\)", "json_number(p_start, p)"),
    Edit(
        r"(?m)^    y = fields\[0\];\n(?=    mon = )",
        r"\g<0>    if (fmt == 2 && y >= 0 && y <= 9999) return iso_date(fields);\n",
    ),
    _at_start_of(
        "js_json_stringify",
        "if (JS_IsUndefined(argv[1]) && JS_IsUndefined(argv[2])) {"
        " JSValue text = plain_json(argv[0]); if (!JS_IsUndefined(text)) return text; }",
    ),
    # `includes` and `indexOf` would make a call for each position, which `replace` does not.
    Edit(
        r"if \(start >= 0 && start <= stop\) \{",
        r"if (magic == 0) ret = string_indexof(p, p1, start) >= 0; else \g<0>",
    ),
    Edit(
        r"if \(len >= v_len && inc \* \(stop - start\) >= 0\) \{",
        r"if (!lastIndexOf) ret = string_indexof(p, p1, start); else \g<0>",
    ),
    # See error-texts.c. A stack trace ends without a line break, as V8's does.
    Edit(
        r"js_dbuf_init\(ctx, &dbuf\);(?=\s+if \(stack_trace_limit)",
        r"\g<0> write_heading(&dbuf, error_obj);",
    ),
    Edit(r"(?<=stack = JS_NewStringLen\(ctx, \(char \*\)dbuf.buf, dbuf.size)\)", " - 1)"),
    Edit(r"JS_ThrowTypeErrorNotAFunction\(caller_ctx\)", "throw_not_a_function()"),
    # Node spreads about half as many arguments as this.
    Edit(
        r"(?s)(len > )JS_MAX_LOCAL_VARS(\) \{\n +// XXX.*?)JS_MAX_LOCAL_VARS", r"\1 250000\2 250000"
    ),
    # See local-time.c.
    Edit(r"getTimezoneOffset\(ti\)", "local_offset(ti, true)"),
    _at_start_of("getTimezoneOffset", "return local_offset(time, false);"),
    Edit(
        r"(?m)^    if \(!pos\) \{",
        r"    if (fmt == 1 && (part & 2)) return with_zone_name(buf, pos, this_val);\n\g<0>",
    ),
    # A month or a day that is out of range would be taken for a second year.
    Edit(r"if \(val < 1 \|\| val > 31\) \{", r"\g<0> if (has_year) return false;"),
    # RFC 3339 allows these in lower case.
    Edit(r"string_skip_char\(sp, &p, 'T'\)", r"\g<0> || string_skip_char(sp, &p, 't')"),
    Edit(r"sgn != 'Z'", r"\g<0> && sgn != 'z'"),
    # See last-match.c and internals.c.
    Edit(
        r"(?m)^    if \(rc != 1\) \{",
        r"    if (rc == 1) note_match(re->bytecode, str_val, last_index);\n\g<0>",
    ),
    Edit(r"rd->handler = js_dup\(handler\)", "rd->handler = reaction_for(handler)"),
    # An array would move for each of its first four elements.
    Edit(r"new_size = max_uint32\(new_len, new_size", r"\g<0> < 4 ? 4 : new_size"),
    # The last arena of a size stays, or a loop that makes and drops one object would remake it.
    Edit(
        r"unlikely\(ar->n_used_blocks == 0\)",
        r"\g<0> && ar->free_link.next != ar->free_link.prev",
    ),
)


REGEXP = (
    Edit(r"(?m)^int lre_exec\(", r'#include "regexp-search.c"\n\g<0>'),
    Edit(r"ret = lre_exec_backtrack(\(.*)\);", r"ret = search\1, re_flags & LRE_FLAG_STICKY);"),
)


def apply(folder: Path) -> None:
    for name, edits in {"quickjs.c": QUICKJS, "libregexp.c": REGEXP}.items():
        source = (folder / name).read_text("utf-8")
        for edit in edits:
            source, count = re.subn(edit.pattern, edit.replacement, source)
            if count != edit.occurrences:
                sys.exit(f"{name} has {edit.pattern} {count} times, and not {edit.occurrences}.")
        (folder / name).write_text(source, "utf-8")
    (folder / "cases.inc").write_text(_cases_of((folder / "quickjs.c").read_text("utf-8")), "utf-8")


def _cases_of(source: str) -> str:
    """The body of the interpreter's switch, which handlers.c includes."""
    start = source.index("CASE(OP_push_i32):")
    return source[start : source.index("        }\n    }\n looping:", start)]
