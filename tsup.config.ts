import { rmSync } from "node:fs";
import { defineConfig, type Options } from "tsup";
import { directImports } from "./scripts/direct-imports.js";
import { LIBRARIES } from "./scripts/libraries.js";
import { licenceNotices } from "./scripts/licence-notices.js";
import { linkCommand } from "./scripts/link-command.js";
import { toCommonJs } from "./scripts/to-common-js.js";
import { writeTypes } from "./scripts/write-types.js";

/** A step that follows one build, with the files that it wrote. */
const afterwards = (step: (folder: string, files: string[]) => Promise<void>): Options["plugins"] => [
  {
    name: "afterwards",
    buildEnd({ writtenFiles }) {
      return step(
        this.options.outDir,
        writtenFiles.map(({ name }) => name),
      );
    },
  },
];

const builds: Options[] = [
  {
    // What is not in `dependencies` goes inside. That is how CommonJS gets the packages that are ESM only.
    // A CommonJS package must be in `dependencies`: inside an ES module, its `require` would throw.
    entry: Object.fromEntries(
      [...LIBRARIES, "slice-thread"].map((name) => [name, `packages/sdk/src/${name}.ts`]),
    ),
    format: "esm",
    // Shared chunks give all libraries the same `Json` and `InputError` classes.
    splitting: true,
    plugins: afterwards((folder) => toCommonJs(folder, LIBRARIES, "chunk-[hash]")),
  },
  {
    // With its dependencies inside and shaken, the command starts in a fraction of the time.
    entry: { command: "packages/cli/src/start/command.ts" },
    format: "esm",
    plugins: afterwards(linkCommand),
    // libsql finds the binary for this platform among the installed packages.
    noExternal: [/^(?!libsql$)/],
    esbuildOptions(options) {
      options.chunkNames = "[name]-[hash]-unlinked";
      // Each thread reads all of the source, and one comment beyond ASCII would double its size in memory.
      Object.assign(options, { minifyWhitespace: true, lineLimit: 160 });
    },
  },
  {
    // The scripts that the command serves: the page of `tracemend edit`, and the one for Label Studio's page.
    entry: {
      "edit-page": "packages/workbench/src/page/page.tsx",
      "label-studio-page": "packages/label-studio-plugin/src/page/page.ts",
    },
    format: "iife",
    platform: "browser",
    // Otherwise tsup lets an import of Node's own modules pass, and the page stays blank.
    removeNodeProtocol: false,
    target: "es2022",
    noExternal: [/./],
    minify: true,
  },
];

let started = false;

/** The builds run side by side, so with `clean` one would remove what another has written. */
const beforeFirstBuild = {
  name: "before-first-build",
  setup({ initialOptions: { outdir } }: { initialOptions: { outdir?: string } }) {
    if (started) return;
    started = true;
    if (outdir === "dist") rmSync(outdir, { recursive: true, force: true });
    if (!process.env.TRACEMEND_NO_TYPES) writeTypes(LIBRARIES, `${outdir}/types`);
  },
};

/** The root package: the libraries with their types, and the command. */
export default defineConfig(
  builds.map((build) => ({
    target: "node20",
    esbuildPlugins: [beforeFirstBuild, directImports, licenceNotices],
    silent: true,
    ...build,
  })),
);
