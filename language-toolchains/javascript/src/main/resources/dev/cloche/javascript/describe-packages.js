// Takes the text of manifests by package name. Lists the packages that no other depends on.

function parse(text) {
  try {
    return JSON.parse(text.trim()) ?? {};
  } catch {
    return {}; // Importing the package will say so.
  }
}

const packages = Object.entries(input).map(([name, text]) => ({ ...parse(text), name }));
const needed = new Set(packages.flatMap((each) => Object.keys(each.dependencies ?? {})));
packages
  .filter(({ name }) => !needed.has(name))
  .map(({ name, version }) =>
    /^[\w.+-]{1,40}$/.test(version ?? "") ? `${name} ${version}` : name,
  );
