// The menu of examples and of the user's own programs, and keeping the one that is being edited.

import { allDrafts, saveDraft, titleOf } from "./drafts.js";
import { Editor } from "./editor.js";
import { examples } from "./examples.js";
import { hasLibrary, showGrants } from "./grants.js";
import { LIMITS } from "./job.js";
import { element, part, remembered } from "./page.js";

const FIELDS = ["language", "place", "input", "stdin", ...Object.keys(LIMITS)];
const BLANK = { language: "javascript", place: "isolate" };

/** An example's name, or a draft's id. Each tab has its own. */
const current = remembered("sessionStorage", "cloche.program", null);

export const editor = new Editor(part("editor"), keep);

function keep() {
  const fields = Object.fromEntries(FIELDS.map((id) => [id, part(id).value]));
  const { id, isStored } = saveDraft(current.get(), { ...fields, code: editor.code });
  current.set(id);
  part("unsaved").hidden = isStored;
  showMenu();
}

export function showMenu() {
  const own = allDrafts().map((draft) => new Option(titleOf(draft), draft.id));
  const ours = Object.entries(examples).map(([name, { library }]) => {
    const disabled = library !== undefined && !hasLibrary(library);
    return element(
      "option",
      { value: name, disabled },
      disabled ? `${name} (not installed)` : name,
    );
  });
  part("example").replaceChildren(
    element("optgroup", { label: "Examples" }, ...ours),
    element("optgroup", { label: "Your programs", hidden: own.length === 0 }, ...own),
  );
  part("example").value = current.get();
}

function showLanguage() {
  editor.setLanguage(part("language").value);
  showGrants();
}

/** With no such program, it opens the user's latest, or else the first example. */
export function openProgram(id = current.get()) {
  const drafts = allDrafts().map((draft) => [draft.id, draft]);
  const all = [...drafts, ...Object.entries(examples)];
  const [name, program] = all.find(([name]) => name === id) ?? all[0];
  current.set(name);
  for (const field of FIELDS) part(field).value = program[field] ?? BLANK[field] ?? "";
  part("limits").open ||= Object.keys(LIMITS).some((field) => program[field]);
  editor.load(program.code);
  showLanguage();
  showMenu();
}

for (const id of FIELDS) {
  part(id).addEventListener("input", () => {
    if (part(id).tagName === "SELECT") showLanguage();
    keep();
  });
}
