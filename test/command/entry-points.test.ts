import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { undefinedTypes } from "../../scripts/undefined-types.js";
import { readJson, root, scratch } from "../support/command.js";
import { listedNames } from "../support/reference.js";

const listed = listedNames();
const { exports } = readJson(root, "package.json");

test("the reference has every entry point", () => {
  const entries = Object.keys(exports).map((path) => path.replace(".", "tracemend"));
  expect([...Object.keys(listed), "tracemend/package.json"]).toEqual(entries);
});

test.each(Object.keys(listed))(
  "%s gives `import` and `require` just what the reference lists",
  async (entry) => {
    const files = exports[entry.replace("tracemend", ".")];
    const names = listed[entry].values.toSorted();
    expect(Object.keys(await import(join(root, files.import.default))).sort()).toEqual(names);
    expect(Object.keys(createRequire(import.meta.url)(join(root, files.require.default))).sort()).toEqual(
      names,
    );
  },
);

test.each([
  ["exportFiles", { out: "data" }, "outDir"],
  ["suggestFiles", { out: "data" }, "outDir"],
  ["replayFiles", { env: "env.yaml", out: "data" }, "outDir"],
  ["replayFiles", { outDir: "data" }, "env"],
])("%s with %j names the option that it lacks", async (name, options, missing) => {
  const library = await import(join(root, exports["."].import.default));
  await expect(library[name](join(root, "examples/export.json"), options)).rejects.toThrow(
    `the option ${missing} is missing.`,
  );
});

// docs.test.ts holds the reference to the source, so a type that is listed is exported.
test("every name of the released reference is still in its entry point", () => {
  const released = readJson(root, "test/command/fixtures/released-names.json");
  for (const [entry, { values, types }] of Object.entries(released)) {
    const now = listed[entry];
    expect(values.filter((name) => !now.values.includes(name))).toEqual([]);
    expect(types.filter((name) => ![...now.values, ...now.types].includes(name))).toEqual([]);
  }
});

test("a type that the reference would use and not define is found, even under the name of a global", () => {
  const path = join(scratch(), "source.ts");
  const code = "export function f<T>(a: T, b: Listed, c: Hidden, d: Error, e: Promise<T>): void;";
  writeFileSync(path, `${code} export interface Listed {} interface Hidden {} interface Error {}`);
  const program = ts.createProgram([path], { lib: ["lib.es5.d.ts"], types: [] });
  const [checker, source] = [program.getTypeChecker(), program.getSourceFile(path)];
  expect(
    undefinedTypes({
      page: "```ts\n" + code + "\nconst inferred: Unknown;\n```",
      quoted: [source.statements[0]],
      listed: new Set(checker.getExportsOfModule(checker.getSymbolAtLocation(source))),
      checker,
    }),
  ).toEqual([`Error, of ${path}`, `Hidden, of ${path}`, "Unknown"]);
});
