// Shows what the caller's tenant has, and turns off the choices that cannot work for it.

import { get } from "./api.js";
import { LIMITS } from "./job.js";
import { part } from "./page.js";

const INPUT_NAMES = {
  javascript: "input",
  typescript: "input",
  python: "inputs",
  shell: "$INPUT_FILE",
};

let tenant;
let declarations;
let latestRequest;

export const currentTenant = () => tenant;

export const hasLibrary = (name) =>
  tenant?.libraries.python.some((library) => library.split(" ", 1)[0] === name) ?? false;

/** Asks again, as when the key has changed. Only the latest answer counts. */
export async function loadGrants() {
  const request = Promise.all([get("v1/tenant"), get("v1/bindings")]);
  latestRequest = request;
  const [answers, fault] = await request.then(
    (both) => [both],
    (error) => [[], error.message],
  );
  if (request !== latestRequest) return;
  [tenant, declarations] = answers;
  part("tenant").textContent = fault ?? `Tenant: ${tenant.name}`;
  part("key").ariaInvalid = fault !== undefined;
  showGrants();
}

export function showGrants() {
  const language = part("language").value;
  const family = language === "python" ? "python" : "javascript";
  const hasContainers = tenant?.maxContainers > 0;
  part("input-name").textContent = INPUT_NAMES[language];
  for (const option of document.querySelectorAll("option[data-container]")) {
    option.disabled = !hasContainers;
    option.textContent = option.dataset.container + (hasContainers ? "" : " (not granted)");
  }
  if (language === "shell") part("place").value = "container";
  else if (tenant && !hasContainers && part("place").value === "container") {
    part("place").value = "isolate";
  }
  part("place").disabled = language === "shell";
  part("reset").hidden = part("place").value !== "session";

  part("grants").hidden = !tenant;
  if (!tenant) return;
  for (const [id, { name, kind }] of Object.entries(LIMITS)) {
    part(id).placeholder = name in tenant.limits ? kind.format(tenant.limits[name]) : "none";
  }
  part("libraries").textContent =
    tenant.libraries[family].join(", ") || "the standard library alone";
  part("bindings").textContent = tenant.bindings.join(", ") || "none, and so no network";
  part("containers").textContent = hasContainers
    ? `${tenant.maxContainers} at once`
    : "not granted";
  part("declarations").textContent = declarations[family === "python" ? family : "typescript"];
  part("declarations").parentElement.hidden = tenant.bindings.length === 0;
}
