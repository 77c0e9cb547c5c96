// Fails if an import in packages/*/src points the wrong way. `pnpm lint` runs it at the root.
import { cruise, format } from "dependency-cruiser";
import extractTsConfig from "dependency-cruiser/config-utl/extract-ts-config";

/** Each package imports only those before it. */
const ORDER = [
  "core",
  "rows",
  "exporter",
  "reports",
  "replay",
  "suggest",
  "editor",
  "label-studio-plugin",
  "files",
  "workbench",
  "cli",
  "sdk",
];

const inside = (...names) => `^packages/(${names.join("|")})/`;

const forbidden = [
  ...ORDER.map((name, place) => ({
    name: `${name}-imports-only-earlier-packages`,
    from: { path: inside(name) },
    to: { path: "^packages/", pathNot: inside(...ORDER.slice(0, place + 1)) },
  })),
  {
    name: "every-package-has-a-place-in-the-order",
    from: { pathNot: inside(...ORDER) },
    to: {},
  },
  {
    name: "editor-imports-only-core-and-rows",
    from: { path: inside("editor") },
    to: { path: "^packages/", pathNot: inside("core", "rows", "editor", "replay") },
  },
  {
    // The editor's callbacks are typed by what `replay` answers, and types cost a page nothing.
    name: "editor-takes-only-types-of-replay",
    from: { path: inside("editor") },
    to: { path: inside("replay"), dependencyTypesNot: ["type-only"] },
  },
  {
    name: "browser-code-imports-nothing-of-node",
    from: { path: inside("core", "rows", "editor") },
    to: { dependencyTypes: ["core"] },
  },
  {
    name: "another-package-is-imported-by-name",
    from: { path: "^packages/([^/]+)/" },
    to: { path: "^packages/", pathNot: "^packages/$1/", dependencyTypesNot: ["aliased-tsconfig-paths"] },
  },
  {
    // It would load the whole package. A lazy import names a file of its own package instead.
    name: "no-lazy-import-of-a-package",
    from: { path: "^packages/([^/]+)/" },
    to: { path: "^packages/", pathNot: "^packages/$1/", dynamic: true },
  },
  {
    name: "source-does-not-import-the-built-package",
    from: {},
    to: { path: "^(tracemend($|/)|dist/)" },
  },
];

/**
 * The imports that close a cycle between two entries of one folder, whether those are files or folders.
 * dependency-cruiser's own rules miss a cycle that passes between a file and a folder, or through a subfolder.
 */
function siblingCycles(modules) {
  const imports = modules.flatMap(({ source, dependencies }) =>
    dependencies
      .filter(({ resolved }) => resolved.startsWith("packages/"))
      .map(({ resolved }) => ({ source, resolved, ...siblingsOf(source, resolved) })),
  );
  const reaches = (start, goal) => {
    const seen = new Set([start]);
    for (const entry of seen) for (const { from, to } of imports) if (from === entry) seen.add(to);
    return seen.has(goal);
  };
  return imports.filter(({ from, to }) => reaches(to, from));
}

/** The two entries of the deepest folder that holds both paths. */
function siblingsOf(...paths) {
  const [a, b] = paths.map((path) => path.split("/"));
  const depth = a.findIndex((name, at) => name !== b[at]) + 1;
  return { from: a.slice(0, depth).join("/"), to: b.slice(0, depth).join("/") };
}

const { output } = await cruise(
  ["packages"],
  {
    validate: true,
    ruleSet: {
      forbidden: forbidden.map((rule) => ({ ...rule, severity: "error" })),
      options: { tsConfig: { fileName: "tsconfig.json" } },
    },
    exclude: { path: "\\.test\\.tsx?$|node_modules" },
    doNotFollow: { path: "^(?!packages/)" },
    // Imports of types count too.
    tsPreCompilationDeps: true,
    skipAnalysisNotInRules: true,
  },
  undefined,
  { tsConfig: extractTsConfig("tsconfig.json") },
);
const report = await format(output, { outputType: "err" });
const cycles = siblingCycles(output.modules);
for (const { source, resolved } of cycles)
  console.log(`  error no-cycle-between-siblings: ${source} → ${resolved}`);
if (report.exitCode > 0 || cycles.length === 0) console.log(report.output.trim());
process.exitCode = report.exitCode > 0 || cycles.length > 0 ? 1 : 0;
