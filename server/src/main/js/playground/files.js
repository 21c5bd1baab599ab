// The files that the user gives the program.

import { element, part } from "./page.js";

/** The most that fits a request of the usual size, in base64. */
const MAX_BYTES = 64 << 20;

const chosen = new Map();

function showChosen() {
  const items = [...chosen.keys()].map((name) => {
    const remove = element("button", { type: "button", ariaLabel: `Remove ${name}` }, "Remove");
    remove.addEventListener("click", () => {
      chosen.delete(name);
      showChosen();
      part("upload").focus();
    });
    return element("li", {}, element("code", {}, name), remove);
  });
  part("uploads").replaceChildren(...items);
}

const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,").slice(1).at(-1) ?? "");
    reader.onerror = () =>
      reject(new Error(`${file.name} has changed, or cannot be read. Choose it again.`));
    reader.readAsDataURL(file);
  });

export async function readFiles() {
  const files = [...chosen.values()];
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES) {
    throw new Error("The files are larger than 64 MiB in all.");
  }
  const read = async (file) => [file.name, { $bytes: await base64Of(file) }];
  return Object.fromEntries(await Promise.all(files.map(read)));
}

part("upload").addEventListener("change", ({ target }) => {
  for (const file of target.files) chosen.set(file.name, file);
  target.value = "";
  showChosen();
});
