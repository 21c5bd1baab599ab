// Finds where a match may start. QuickJS's own way is to begin each pattern with `.*?`, which costs
// several instructions for each character, even for a pattern that can match only at the start.

enum { LAZY_PREFIX_BYTES = 11 };

/** Whether the first instruction that reads the text could take a character. */
static bool may_start_with(const uint8_t *pc, uint32_t c) {
  if (*pc == REOP_char) return get_u16(pc + 1) == c;
  for (const uint8_t *range = pc + 3; range < pc + 3 + 4 * get_u16(pc + 1); range += 4) {
    if (c <= get_u16(range + 2)) return c >= get_u16(range);
  }
  return false;
}

static intptr_t search(REExecContext *s, uint8_t **capture, const uint8_t *pc, const uint8_t *at,
                       bool is_sticky) {
  const uint8_t *pattern = is_sticky ? pc : pc + LAZY_PREFIX_BYTES, *first = pattern;
  while (*first == REOP_save_start) first += 2;
  if (*first == REOP_line_start) {
    pc = pattern;
  } else if (!is_sticky && s->cbuf_type == 0 && (*first == REOP_char || *first == REOP_range)) {
    for (; at < s->cbuf_end; at++) {
      if (!may_start_with(first, *at)) continue;
      memset(capture, 0, 2 * s->capture_count * sizeof *capture);
      intptr_t found = lre_exec_backtrack(s, capture, pattern, at);
      if (found) return found;
    }
    return 0;
  }
  return lre_exec_backtrack(s, capture, pc, at);
}
