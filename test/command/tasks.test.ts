import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readJson, root, scratch, tracemend } from "../support/command.js";
import { numberedCorrection, numberedTrace, writeLines } from "../support/label-studio-stub.js";

const EXAMPLE = ["examples/traces.json", "--config", "examples/config.yaml"];
const tasks = (out, args, input?) => tracemend(["tasks", ...args, "--out", out], { input });
const contents = (folder) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);

test("the example gives the config and the tasks that its export was made from, again and again", () => {
  const out = scratch();
  tasks(out, ["examples/traces.json", "--light"]);
  const { status, stdout } = tasks(out, EXAMPLE);
  expect([status, stdout]).toEqual([0, expect.stringContaining(`Import ${join(out, "tasks.json")}`)]);
  expect(readFileSync(join(out, "labeling-config.xml"), "utf8")).toBe(
    readFileSync(join(root, "examples/labeling-config.xml"), "utf8"),
  );
  const exported = readJson(root, "examples/export.json").sort((a, b) => a.id - b.id);
  // The example's export is of version 1 tasks, whose pages list no tools.
  const stable = ({ data }) => [
    data.trace_id,
    data.task,
    data.page.cards,
    { ...data.tracemend, format_version: 0 },
  ];
  expect(readJson(out, "tasks.json").map(stable)).toEqual(exported.map(stable));
});

test("--edit chooses the boxes, and the summary names what got none", () => {
  const out = scratch();
  const input = '{"task": "t", "steps": [{"thought": "hm", "code": "1"}], "final_answer": "2"}';
  const { stdout } = tasks(out, ["-", "--edit", "action"], input);
  expect(stdout).toContain("1 trace got no box");
  expect(stdout).toContain("thought, code, final_answer");
  const found = JSON.parse(tasks(out, ["-", "--edit", "code, thuoght,final_answer", "--json"], input).stdout);
  expect(found).toMatchObject({ traces: 1, traces_without_boxes: 0, fields_not_found: ["thuoght"] });
  expect(readJson(out, "tasks.json")[0].data.tracemend.offered).toEqual(["code_0", "final_answer"]);
  tasks(out, ["-"], input);
  expect(readJson(out, "tasks.json")[0].data.tracemend.offered).toEqual(["thought_0", "final_answer"]);
});

test("proposals become predictions, beside their traces or alone, and never annotations", () => {
  const [folder, out] = [scratch(), scratch()];
  const [file, proposals] = [join(folder, "runs.json"), join(folder, "proposals")];
  writeFileSync(file, JSON.stringify([numberedTrace(0, "same"), numberedTrace(1, "other")]));
  const fix = writeLines(folder, "fix.jsonl", [numberedCorrection(0, "first", "find(0)")]);
  tracemend(["suggest", file, "--like", fix, "--out", proposals]);
  const made = (...args) => {
    expect(tasks(out, args).status).toBe(0);
    return readJson(out, "tasks.json").map(({ data, annotations = [], predictions = [] }) =>
      [data.trace_id, annotations.length, predictions.length].join(" "),
    );
  };
  expect(made(proposals)).toEqual(["same 0 1"]);
  for (const args of [
    [file, proposals],
    [proposals, file],
    [file, "--corrections", proposals],
  ])
    expect(made(...args)).toEqual(["same 0 1", "other 0 0"]);
});

test("a record that is no trace is named, and the rest are written", () => {
  const out = scratch();
  const { status, stdout } = tasks(out, ["-"], '{"task": "t", "steps": ["a"]}\n{"name": "x"}\n');
  expect([status, stdout]).toEqual([1, expect.stringContaining("record 2")]);
  expect(readJson(out, "tasks.json")).toHaveLength(1);
});

test("a cut-off input leaves earlier files whole, and makes no folder", () => {
  const out = scratch();
  const cutOff = '[{"task": "t", "steps": ["a"]}, {"task": "u", "st';
  tasks(out, EXAMPLE);
  const before = contents(out);
  expect(tasks(out, ["-"], cutOff).status).toBe(2);
  expect(contents(out)).toEqual(before);
  expect(tasks(join(out, "a/b"), ["-"], cutOff).status).toBe(2);
  expect(existsSync(join(out, "a"))).toBe(false);
});

test.each([
  ["tasks.json", (path) => writeFileSync(path, '[{"data": {}}]')],
  ["labeling-config.xml", (path) => appendFileSync(path, "<!-- mine -->")],
  [
    "labeling-config.xml",
    (path) => writeFileSync(path, readFileSync(path, "utf8").replace("Delete this", "Drop this")),
  ],
])("someone's own %s is not replaced", (name, change) => {
  const out = scratch();
  tasks(out, EXAMPLE);
  change(join(out, name));
  const before = contents(out);
  expect(tasks(out, EXAMPLE)).toMatchObject({ status: 2, stderr: expect.stringContaining(name) });
  expect(contents(out)).toEqual(before);
});

test("the commands and the code on the page about Label Studio run", () => {
  const page = readFileSync(join(root, "docs/label-studio.md"), "utf8");
  const commands = [...page.matchAll(/```sh\ntracemend (.*) --out \S+\n/g)].map(([, line]) =>
    line.split(" "),
  );
  expect(commands.map((words) => tracemend([...words, "--out", scratch()]).status)).toEqual([0, 0]);
  const [, code] = /```js\n([^]*?)```/.exec(page);
  const stdout = execFileSync(process.execPath, ["--input-type=module", "-e", code], {
    cwd: root,
    encoding: "utf8",
  });
  expect(stdout).toBe(/\/\/ (.*\n)$/.exec(code)[1]);
});
