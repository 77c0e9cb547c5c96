import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { bin } from "../support/command.js";

test("the libraries give `require` the names that they give `import`", async () => {
  for (const name of ["core", "exporter", "label-studio-plugin", "editor"]) {
    const path = join(dirname(bin), name);
    const imported = Object.keys(await import(`${path}.js`)).sort();
    expect(Object.keys(createRequire(bin)(`${path}.cjs`)).sort()).toEqual(imported);
  }
});
