import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { bin, readJson, root, scratch, tracemend } from "../support/command.js";
import { exported } from "../support/corrections.js";
import { numbered, splitByHand, words } from "../support/planted.js";

const blocks = (page, language) =>
  [
    ...readFileSync(join(root, "docs", page), "utf8").matchAll(
      new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, "g"),
    ),
  ].map(([, code]) => code);

/** Runs the page's commands in a folder of their own. */
function follow(page) {
  const cwd = scratch();
  symlinkSync(join(root, "examples"), join(cwd, "examples"));
  for (const line of blocks(page, "sh").join("").trim().split("\n")) {
    const { status, stdout, stderr } = tracemend(line.split(" ").slice(1), { cwd });
    expect(status, `${line}\n${stdout}${stderr}`).toBe(0);
  }
  return cwd;
}

const idsIn = (...path) =>
  readJson(...path, "trajectory_corrections.json").records.map(({ trace_id: id }) => id);

test("the page on splits runs, and a split input keeps its splits unless told otherwise", () => {
  const cwd = follow("splits.md");
  for (const split of ["train", "dev", "test"]) {
    for (const out of ["data-openai", "data-axolotl"])
      expect(idsIn(cwd, out, split)).toEqual(idsIn(cwd, "data", split));
  }
  expect(readFileSync(join(cwd, "data-axolotl/axolotl-sft.yaml"), "utf8")).toMatch(
    /test_datasets:\n.*\n +split: dev/,
  );
  expect(tracemend(["check", "data"], { cwd }).status).toBe(0);
  tracemend(["export", "data", "--no-split", "--out", "merged"], { cwd });
  expect(idsIn(cwd, "merged")).toHaveLength(
    ["train", "dev", "test"].flatMap((split) => idsIn(cwd, "data", split)).length,
  );
  tracemend(["export", "data/train", "--out", "part"], { cwd });
  expect(idsIn(cwd, "part")).toEqual(idsIn(cwd, "data/train"));
});

test("a pipe is split like a file, and too few groups write nothing", async () => {
  const { outDir } = await exported(Array.from({ length: 10 }, (_, id) => numbered(id, { a: { b: 1 } })));
  const input = readFileSync(join(outDir, "trajectory_corrections.json"));
  const run = (out, ...more) =>
    tracemend(["export", "-", "--split", "80/10/10", "--out", out, ...more], { input });
  expect(run(join(outDir, "piped")).stdout).toContain("test   1 edited (10%, asked 10%) in 1 group");
  const { status, stderr } = run(join(outDir, "one"), "--group-by", "id,a.b");
  expect([status, stderr]).toEqual([2, expect.stringContaining("joined by: key a.b (9)")]);
  expect(existsSync(join(outDir, "one"))).toBe(false);
});

test("the page on audits runs", async () => {
  const cwd = follow("audit.md");
  const code = blocks("audit.md", "js")[0].replace("tracemend/exporter", join(dirname(bin), "exporter.js"));
  expect(
    spawnSync(process.execPath, ["--input-type=module", "-e", code], { cwd, encoding: "utf8" }).stdout,
  ).toBe("true\n");

  writeFileSync(join(cwd, "config.yaml"), blocks("audit.md", "yaml")[0]);
  const { outDir } = await exported(numbered(0, { reward: 1, steps: ["ls", "cat checks/a.py"] }));
  const { findings, notes } = JSON.parse(
    tracemend(["audit", outDir, "-c", "config.yaml", "--json"], { cwd }).stdout,
  );
  expect([findings, notes]).toMatchObject([[{ check: "verifier" }], [{ check: "versions" }]]);
});

test("a finding exits with 1 and names its rows", async () => {
  const folder = await splitByHand({
    train: [numbered(0), numbered(1)],
    test: [numbered(2, { task: words(1) })],
  });
  const { status, stdout } = tracemend(["audit", folder]);
  expect(stdout).toMatch(
    /same prompt is in train and test.\n +trace t1 .*train\/trajectory_sft.jsonl:2\n +trace t2 /,
  );
  expect(status).toBe(1);
});

test.each([
  ["b.jsonl", `\ufeff{"Question": "other"}\r\n\r\n{"Question": "${words(1)}"}\r\n`, []],
  ["b.json", JSON.stringify(["other", words(1)]), []],
  ["b.json", JSON.stringify([{ x: { y: "other" } }, { x: { y: words(1) } }]), ["--against-key", "x.y"]],
  ["b.csv", `\ufeffprompt,id\r\nother,1\r\n\r\n"${words(1)}",2\r\n`, []],
  ["b.txt", `other\r\n${words(1)}\r\n\r\n`, []],
])("a benchmark is read from %s", async (name, content, flags) => {
  const { outDir } = await exported([numbered(0), numbered(1)]);
  writeFileSync(join(outDir, name), content);
  const { stdout } = tracemend(["audit", ".", "--against", name, ...flags], { cwd: outDir });
  expect(stdout).toContain(`The prompt is the task at ${name}, record 2.\n      trace t1 `);
});

test.each([
  [["--against", "b.json"], "b.json, record 1: the record has no text under"],
  [["--against", "none.json"], "no such file"],
  [["--model", "./none"], "there is no such folder"],
  [["--model", "."], "found no readable tokenizer_config.json"],
  [["--allow", "version"], 'Did you mean "versions"'],
  [["--similarity", "85"], "the similarity is not"],
  [["--semantic"], "npm install --ignore-scripts @huggingface/transformers"],
])("%j exits with 2 and says why", async (flags, message) => {
  const { outDir } = await exported(numbered(0));
  writeFileSync(join(outDir, "b.json"), '[{"x": 1}]');
  const { status, stderr } = tracemend(["audit", ".", ...flags], { cwd: outDir });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
