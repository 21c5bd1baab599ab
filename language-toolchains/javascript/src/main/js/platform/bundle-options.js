// What esbuild needs to bundle the platform's libraries. Paths are relative to the module folder.
export default {
  inject: ["./src/main/js/platform/library-globals.js"],
  // `assert` asks for "util/". With ours it prints values as `console` does, and the image is
  // spared a second inspector.
  alias: { util: "./src/main/js/platform/util" },
};
