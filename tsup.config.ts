import { defineConfig } from "tsup";

const libraries = ["core", "exporter", "label-studio-plugin", "editor"];

/** The root package: the libraries with their types, and the command. */
export default defineConfig([
  {
    entry: Object.fromEntries(libraries.map((name) => [name, `packages/${name}/src/index.ts`])),
    format: ["esm", "cjs"],
    target: "node20",
    // Shared chunks give all libraries the same `Json` and `InputError` classes.
    splitting: true,
    dts: !process.env.TRACEMEND_NO_TYPES,
    silent: true,
  },
  {
    // With its dependencies inside and shaken, the command starts in a fraction of the time.
    entry: { tracemend: "packages/cli/src/tracemend.ts" },
    format: "esm",
    target: "node20",
    noExternal: [/./],
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
    esbuildOptions(options) {
      options.chunkNames = "command-[name]-[hash]";
    },
    silent: true,
  },
  {
    // Built apart from the command, so that it loads nothing but the JSON reader.
    entry: { "record-worker": "packages/cli/src/input/record-worker.ts" },
    format: "esm",
    target: "node20",
    noExternal: [/./],
    silent: true,
  },
  {
    // The scripts that the command serves: the page of `tracemend edit`, and the one for Label Studio's page.
    entry: {
      "edit-page": "packages/cli/src/edit/page/page.tsx",
      "label-studio-page": "packages/label-studio-plugin/src/page/page.ts",
    },
    format: "iife",
    platform: "browser",
    target: "es2022",
    noExternal: [/./],
    minify: true,
    silent: true,
  },
]);
