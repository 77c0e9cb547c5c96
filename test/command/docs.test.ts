import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { Validator } from "@cfworker/json-schema";
import { expect, test } from "vitest";
import { readJson, readLines, root, scratch, tracemend } from "../support/command.js";

const read = (page) => readFileSync(join(root, page), "utf8");
const FENCED = /^```(\w*)\n([^]*?)^```/gm;
const blocks = (page, language) =>
  [...read(page).matchAll(FENCED)].filter(([, name]) => name === language).map(([, , code]) => code);
const prose = (page) => read(page).replace(FENCED, "");
const node = (cwd, ...args) => execFileSync(process.execPath, args, { cwd, encoding: "utf8", stdio: "pipe" });

/** A folder with the examples, in which `tracemend` can be imported. */
function project() {
  const cwd = scratch();
  cpSync(join(root, "examples"), join(cwd, "examples"), { recursive: true });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(root, join(cwd, "node_modules/tracemend"), "junction");
  return cwd;
}

test.each([
  ["README.md", "out"],
  ["docs/export.md", "out"],
  ["docs/training.md", "data"],
])("the commands of %s succeed", (page, out) => {
  const cwd = project();
  const script = blocks(page, "sh").join("");
  // `edit` serves until it is stopped, and has tests of its own.
  const commands = [...script.matchAll(/(?:^tracemend|node dist\/tracemend\.js) (?!edit)(.*)/gm)];
  expect(commands).not.toEqual([]);
  for (const [, line] of commands)
    expect(tracemend(line.split(" "), { cwd }), line).toMatchObject({ status: 0, stderr: "" });
  expect(readLines(cwd, out, "trajectory_dpo.jsonl")).not.toEqual([]);
});

test.each([
  ...["docs/library.md", "docs/replay.md"].flatMap((page) =>
    blocks(page, "js").map((code, index) => [index + 1, page, code]),
  ),
  [1, "examples/custom-format.js", read("examples/custom-format.js").replace(/^.*\n/, "")],
])("example %i of %s prints what its comments say", (_, __, code) => {
  const cwd = project();
  writeFileSync(join(cwd, "example.mjs"), code);
  const said = [...code.matchAll(/^\/\/ (.*\n)/gm)].map(([, line]) => line);
  expect(said).not.toEqual([]);
  expect(node(cwd, "example.mjs")).toBe(said.join(""));
});

test("examples/library.js writes the command's rows", () => {
  const cwd = project();
  writeFileSync(join(cwd, "package.json"), '{"type":"module"}');
  node(cwd, "examples/library.js");
  tracemend(["export", "examples/export.json", "--out", "command"], { cwd });
  for (const file of ["trajectory_sft.jsonl", "trajectory_dpo.jsonl"]) {
    expect(readLines(cwd, "out", file)).not.toEqual([]);
    expect(readLines(cwd, "out", file)).toEqual(readLines(cwd, "command", file));
  }
});

test("schemas/correction_record.json describes every key of the records", () => {
  const cwd = project();
  tracemend(["export", "examples/export.json", "--out", "out"], { cwd });
  const { records } = readJson(cwd, "out/trajectory_corrections.json");
  const schema = JSON.parse(read("schemas/correction_record.json"));
  // The published schema allows keys that a later version may add.
  schema.additionalProperties = schema.properties.edits.items.additionalProperties = false;
  const validator = new Validator(schema, "2020-12");
  expect(records.flatMap(({ edits }) => edits)).not.toEqual([]);
  expect(records.flatMap((record) => validator.validate(record).errors)).toEqual([]);
});

test.each(["\n", "\r\n", "\r"])("the example of docs/configuration.md is read with %j line ends", (end) => {
  const cwd = scratch();
  writeFileSync(
    join(cwd, "config.yaml"),
    `# Ours\n${blocks("docs/configuration.md", "yaml")[0]}`.replaceAll("\n", end),
  );
  writeFileSync(join(cwd, "trace.json"), blocks("docs/configuration.md", "json")[0]);
  expect(tracemend(["tasks", "trace.json", "--config", "config.yaml", "--out", "out"], { cwd }).status).toBe(
    0,
  );
  expect(readFileSync(join(cwd, "out/tasks.json"), "utf8")).toContain("box_thought");
});

test("every relative link leads to a file and a heading", () => {
  const anchors = (page) =>
    [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const docs = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
  const links = ["README.md", ...docs.map((name) => `docs/${name}`)].flatMap((page) =>
    [...prose(page).matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
      page,
      target: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );
  const broken = links.filter(
    ({ target, anchor }) => !existsSync(join(root, target)) || (anchor && !anchors(target).includes(anchor)),
  );
  expect(broken).toEqual([]);
  const fromReadme = links.filter(({ page }) => page === "README.md").map(({ target }) => target);
  expect(docs.filter((name) => !fromReadme.includes(join("docs", name)))).toEqual([]);
});

test.each([
  ["docs/api.md", "scripts/api-reference.js"],
  ["docs/commands.md", "scripts/command-reference.js"],
])("%s is what `pnpm docs:api` makes", (page, script) => {
  expect(read(page)).toBe(node(root, script));
});
