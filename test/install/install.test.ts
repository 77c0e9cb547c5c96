import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { readJson, readLines, root, scratch } from "../support/command.js";

// A user's shell has none of the settings that pnpm passes to its scripts.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(p?npm_|TRACEMEND_)/i.test(name)),
);
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, env, encoding: "utf8" });

const USE = `
const trace = core.parseTrace({ task: "t", steps: ["a"] });
const edit: core.Edit = { op: "replace", step: 0, field: "action", original: "a", text: "b" };
// @ts-expect-error The types are real ones, not "any".
void (() => core.editDistance(1, 2));
const task = studio.toLabelStudioTask(trace, { corrections: [{ annotator: "1", edits: [edit] }] });
void exporter.checkDataset(studio.fromLabelStudioTask(task)).then(({ counts }) => {
  console.log(core.editDistance("a", "👍").chars, counts.exported);
});`;
const LIBRARIES = { core: "core", exporter: "exporter", studio: "label-studio-plugin" };

test.each([
  [
    "a tarball",
    (folder) =>
      join(
        folder,
        run(root, "npm", "pack", "--silent", "--pack-destination", folder).trim().split("\n").at(-1),
      ),
  ],
  ["a git URL", () => `git+${pathToFileURL(root)}`],
])("installed from %s, the command and the typed libraries work", (_, source) => {
  const folder = scratch();
  writeFileSync(join(folder, "package.json"), "{}");
  run(folder, "npm", "install", "--silent", source(folder));

  const example = "node_modules/tracemend/examples/export.json";
  run(folder, "node_modules/.bin/tracemend", "export", example, "--out", "out");
  expect(readLines(folder, "out/trajectory_dpo.jsonl").length).toBeGreaterThan(0);

  const imports = Object.entries(LIBRARIES).map(
    ([name, path]) => `import * as ${name} from "tracemend/${path}";`,
  );
  for (const file of ["esm.mts", "commonjs.cts"]) writeFileSync(join(folder, file), imports.join("\n") + USE);
  const flags = ["--strict", "--module", "node16", "--target", "es2022", "esm.mts", "commonjs.cts"];
  run(folder, process.execPath, join(root, "node_modules/typescript/bin/tsc"), ...flags);
  // Without the flag, a newer Node would hide a CommonJS build that needs an ES module.
  expect(run(folder, process.execPath, "--no-experimental-require-module", "commonjs.cjs")).toBe("1 1\n");
  expect(run(folder, process.execPath, "esm.mjs")).toBe("1 1\n");
});

test("the root package depends on just what the packages do", () => {
  const needed = readdirSync(join(root, "packages"))
    .flatMap((name) => Object.entries(readJson(root, "packages", name, "package.json").dependencies))
    .filter(([name]) => !name.startsWith("@tracemend/"));
  expect(readJson(root, "package.json").dependencies).toEqual(Object.fromEntries(needed));
});
