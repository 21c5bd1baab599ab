// Runs each request's body in a new isolate, and answers with what it printed.

const wrap = (program) => `import sales from "sales.csv";
export default { fetch() {
  let output = "";
  const console = { log(...parts) { output += parts.join(" ") + "\\n" } };
  const readText = () => sales;
  ${program}
  ;return new Response(output);
} }`;

export default {
  async fetch(request, env) {
    const { pathname } = new URL(request.url);
    const code = {
      compatibilityDate: "2026-01-01",
      mainModule: "main.js",
      modules: {
        "main.js": wrap(await request.text()),
        "sales.csv": { text: pathname === "/with-sales" ? env.sales : "" },
      },
      globalOutbound: null,
    };
    // An isolate that has a name stays loaded.
    const name = pathname === "/keep" ? crypto.randomUUID() : null;
    return env.loader
      .get(name, () => code)
      .getEntrypoint()
      .fetch("http://isolate/");
  },
};
