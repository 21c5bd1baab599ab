// Wasm has no floating-point flags, but NumPy also raises them by hand: for a singular matrix, or an
// integer divided by zero. One of its modules raises what another tests, so they share a word.
#ifndef CLOCHE_FENV_H
#define CLOCHE_FENV_H

#include_next <fenv.h>

#undef FE_ALL_EXCEPT
#define FE_INVALID 1
#define FE_DIVBYZERO 4
#define FE_OVERFLOW 8
#define FE_UNDERFLOW 16
#define FE_ALL_EXCEPT (FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW | FE_UNDERFLOW)

// The interpreter keeps nothing below address 1,024.
#define CLOCHE_FLAGS (*(volatile int *)1020)

static inline int cloche_feclearexcept(int flags) { CLOCHE_FLAGS = CLOCHE_FLAGS & ~flags; return 0; }
static inline int cloche_feraiseexcept(int flags) { CLOCHE_FLAGS = CLOCHE_FLAGS | flags; return 0; }
static inline int cloche_fetestexcept(int flags) { return CLOCHE_FLAGS & flags; }

#define feclearexcept cloche_feclearexcept
#define feraiseexcept cloche_feraiseexcept
#define fetestexcept cloche_fetestexcept

#endif
