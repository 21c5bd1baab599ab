// The user's own programs, the latest first. All tabs share them, and none overwrites another's.

import { examples } from "./examples.js";
import { remembered } from "./page.js";

const MAX_DRAFTS = 50;
const MAX_TITLE_CHARS = 32;

const stored = remembered("localStorage", "cloche.drafts", []);
/** What this tab last saved, by id. */
const saved = remembered("sessionStorage", "cloche.saved", {});

export const allDrafts = () => stored.get();

export const titleOf = ({ code }) =>
  [...code.trim().split("\n", 1)[0]].slice(0, MAX_TITLE_CHARS).join("") || "Empty";

const isExample = ({ code }) => Object.values(examples).some((example) => example.code === code);

/** Replaces what has that id, if this tab was the last to save it. Otherwise it makes a new draft. */
export function saveDraft(wantedId, program) {
  const version = `${Date.now()} ${Math.random()}`;
  const before = allDrafts().find((draft) => draft.id === wantedId);
  const id = before && before.version === saved.get()[wantedId] ? wantedId : version;
  saved.set({ ...saved.get(), [id]: version });
  // Trying an example's settings must not push the user's own code out.
  const isReplaced = (draft) =>
    draft.id === id || (isExample(draft) && draft.code === program.code);
  const others = allDrafts().filter((draft) => !isReplaced(draft));
  const isStored = stored.set([{ ...program, id, version }, ...others].slice(0, MAX_DRAFTS));
  return { id, isStored };
}
