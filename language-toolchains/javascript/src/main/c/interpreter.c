// QuickJS and what Cloche adds to it are one unit, since the additions use its private parts.

#include "hooks.h"

#include <quickjs.c>

/** There is one of each in an instance. */
static JSRuntime *runtime;
static JSContext *context;

#define EXPORT(name) __attribute__((export_name(#name), noinline)) name
#define IMPORT(name) __attribute__((import_module("env"), import_name(#name))) name

// Each of these uses only those before it.
#include "hot/frames.c"
#include "hot/handlers.c"
#include "hot/caches.c"
#include "hot/sampling.c"
#include "hot/calls.c"
#include "hot/properties.c"
#include "hot/operators.c"
#include "hot/iteration.c"
#include "hot/stencils.c"
#include "shortcuts.c"
#include "value-writer.c"
#include "value-reader.c"
#include "messages.c"
#include "host-calls.c"
#include "error-texts.c"
#include "local-time.c"
#include "last-match.c"
#include "internals.c"
#include "embedding.c"
