// sbom.mjs OUTPUT MAVEN_SBOM COMPONENTS...
// Completes the CycloneDX document of a jar's Maven dependencies with what notices.mjs has listed.

import { readFileSync, writeFileSync } from "node:fs";

const [output, ...inputs] = process.argv.slice(2);
const [sbom, ...lists] = inputs.map((file) => JSON.parse(readFileSync(file)));
const listed = lists.flat();

/** The jar has Apache's licence once for all. Any other needs its own text. */
function hasLicenseText({ group, licenses = [] }) {
  const isApache = ({ license }) => license?.id === "Apache-2.0";
  return licenses.some(isApache) || listed.some(({ mavenGroup }) => mavenGroup === group);
}

function componentOf({ name, version, purl, license, copyright }) {
  return {
    type: "library",
    "bom-ref": purl ?? name,
    name,
    version,
    purl,
    licenses: [{ expression: license }],
    copyright: copyright?.join("\n"),
  };
}

const unlicensed = sbom.components.filter((component) => !hasLicenseText(component));
// A jar that declares none of its Maven dependencies only refers to them.
if (unlicensed.length && listed.some(({ mavenGroup }) => mavenGroup)) {
  const names = unlicensed.map(({ group, name }) => `${group}:${name}`).join(", ");
  throw new Error(`The jar lacks the licences of ${names}. Add them to components.json.`);
}

const added = new Map(
  listed
    .filter(({ mavenGroup }) => !mavenGroup)
    .map(componentOf)
    .map((component) => [component["bom-ref"], component]),
);
sbom.components.push(...added.values());
const jar = sbom.dependencies.find(({ ref }) => ref === sbom.metadata.component["bom-ref"]);
jar.dependsOn.push(...added.keys());
writeFileSync(output, JSON.stringify(sbom, null, 2));
