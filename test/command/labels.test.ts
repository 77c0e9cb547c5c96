import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { bin, readJson, readLines, root, scratch, tracemend } from "../support/command.js";

const page = readFileSync(join(root, "docs/labels.md"), "utf8");
const block = (language) => new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "s").exec(page)[1];
const run = (task, answer, more) => ({ task, steps: ["look()"], final_answer: answer, ...more });

function folderWith(runs) {
  const cwd = scratch();
  writeFileSync(join(cwd, "runs.jsonl"), runs.map((one) => JSON.stringify(one)).join("\n"));
  writeFileSync(join(cwd, "config.yaml"), block("yaml"));
  return cwd;
}

test("the commands of docs/labels.md make a config with labels, and choices between runs", () => {
  const cwd = folderWith([
    ...["x", "y", "x", "z"].map((answer, id) => run("a", answer, { id, reward: 0.125 })),
    run("b", "x"),
  ]);
  const [labelled, compared] = page
    .match(/^tracemend tasks .*/gm)
    .map((line) => tracemend(line.split(" ").slice(1), { cwd }));
  expect([labelled.status, compared.status]).toEqual([0, 0]);
  expect(readFileSync(join(cwd, "project/labeling-config.xml"), "utf8")).toContain('<Choice value="tone"');
  expect(compared.stdout).toMatch(/1 run: the only run of its task.*1 run: the same as another run/s);
  const shown = readJson(cwd, "choices/tasks.json").map(({ data }) => [data.shown_a, data.shown_b]);
  expect(
    shown.map((sides) =>
      sides
        .map((text) => text.at(-1))
        .sort()
        .join(""),
    ),
  ).toEqual(["xy", "yz"]);
  expect(shown.join()).not.toContain("0.125");
});

test.each([
  [[run("a", "x"), run("b", "x")], "style", "no task has two different runs"],
  [[run("a", "x"), run("a", "y")], "mixed", "is kept for edits"],
])("--compare writes nothing where it cannot ask (%#)", (runs, criterion, cause) => {
  const cwd = folderWith(runs);
  const { status, stderr } = tracemend(["tasks", "runs.jsonl", "--compare", criterion, "--out", "out"], {
    cwd,
  });
  expect([status, existsSync(join(cwd, "out"))]).toEqual([2, false]);
  expect(stderr).toContain(cause);
});

test("the page's library example writes its row, which the command exports again by another axis", () => {
  const cwd = scratch();
  const built = (_, name) => `"${pathToFileURL(join(dirname(bin), `${name}.js`))}"`;
  writeFileSync(join(cwd, "example.mjs"), block("js").replace(/"tracemend\/(\w+)"/g, built));
  expect(spawnSync(process.execPath, ["example.mjs"], { cwd, encoding: "utf8" }).stdout).toBe("1\n");
  expect(readLines(cwd, "data/trajectory_steps.jsonl")).toMatchObject([{ labels: [false, true] }]);

  const args = ["export", "data/trajectory_corrections.json", "--step-axis", "efficient", "--out", "data"];
  expect(tracemend(args, { cwd }).stdout).toContain('none answers "efficient"');
  expect(existsSync(join(cwd, "data/trajectory_steps.jsonl"))).toBe(false);
});
