// Bundles the playground, and gathers the licences of what the jar carries.

import { build } from "esbuild";
import { writeNotices } from "../release/notices.mjs";

const { metafile } = await build({
  entryPoints: ["playground.js", "examples.js"].map((file) => `src/main/js/playground/${file}`),
  outdir: "target/classes/dev/cloche/server/internal/http/playground",
  external: ["./examples.js"],
  bundle: true,
  format: "esm",
  mainFields: ["module", "main"],
  minify: true,
  legalComments: "none",
  metafile: true,
});
writeNotices("server", Object.keys(metafile.inputs));
