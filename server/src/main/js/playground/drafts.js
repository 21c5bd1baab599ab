// The user's own programs, the latest first. Editing an example makes a new one.

import { remembered } from "./page.js";

const MAX_DRAFTS = 20;
const MAX_TITLE_CHARS = 32;

const stored = remembered("localStorage", "cloche.drafts", []);

export const allDrafts = () => stored.get();

export const titleOf = ({ code }) =>
  [...code.trim().split("\n", 1)[0]].slice(0, MAX_TITLE_CHARS).join("") || "Empty";

/** Returns whether it will outlast the page. */
export const saveDraft = (draft) =>
  stored.set([draft, ...allDrafts().filter(({ id }) => id !== draft.id)].slice(0, MAX_DRAFTS));
