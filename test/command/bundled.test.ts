import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "tsup";
import { expect, test } from "vitest";
import { annotation, weather } from "../support/annotations.js";
import { readJson, root, workspace } from "../support/command.js";
import { shopFile } from "../support/shop.js";

const entry = join(root, readJson(root, "package.json").exports["."].import.default);
const program = `
import { exportFiles, replayFiles } from ${JSON.stringify(entry)};
async function main() {
  const { counts } = await exportFiles("large.jsonl", { outDir: "out" });
  const replay = await replayFiles(process.argv[2], { env: process.argv[3], outDir: "replayed" });
  console.log(counts.exported, replay.counts.replayed);
}
main();`;

/** 17 MB, for which the library would start a process and threads from scripts that a bundle lacks. */
const large = Array.from({ length: 17 }, (_, id) => {
  const data = { ...weather, id: `t${id}`, notes: "word ".repeat(210_000) };
  return JSON.stringify({ id, data, annotations: [annotation({ final_answer: "Sunny." })] });
}).join("\n");

const [, banner] = /--banner:js="(.*)"/.exec(readFileSync(join(root, "docs/library.md"), "utf8"));

test.each([
  ["cjs", "cjs", ""],
  ["esm", "mjs", banner],
])("a program that is bundled as %s exports a large file, and replays", async (format, extension, js) => {
  const { folder } = workspace({ "program.js": program, "large.jsonl": large });
  await build({
    entry: [join(folder, "program.js")],
    outDir: join(folder, "bundle"),
    outExtension: () => ({ js: `.${extension}` }),
    format,
    banner: { js },
    target: "node20",
    noExternal: [/./],
    splitting: false,
    config: false,
    silent: true,
  });
  const command = [`bundle/program.${extension}`, shopFile("runs.jsonl"), shopFile("env.yaml")];
  const { stdout, stderr } = spawnSync(process.execPath, command, { cwd: folder, encoding: "utf8" });
  expect({ stdout, stderr }).toEqual({ stdout: "17 4\n", stderr: "" });
});
