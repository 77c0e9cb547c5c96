import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { bin, readJson, readLines, root, scratch, snapshot, tracemend } from "../support/command.js";
import { dataFile, dataFolder } from "../support/data.js";

const blocks = (page, language) =>
  [
    ...readFileSync(join(root, "docs", page), "utf8").matchAll(
      new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"),
    ),
  ].map(([, text]) => text);

function workspace() {
  const cwd = scratch();
  symlinkSync(join(root, "examples"), join(cwd, "examples"));
  return { cwd, run: (...args) => tracemend(args, { cwd }) };
}

test("the pages' commands", () => {
  const { cwd, run } = workspace();
  for (const line of ["contracts.md", "preferences.md"].flatMap((page) =>
    blocks(page, "sh").join("").trim().split("\n"),
  ))
    expect(run(...line.split(" ").slice(1))).toMatchObject({ status: 0, stderr: "" });
  expect(readLines(cwd, "data/trajectory_environment.jsonl").map(({ reward }) => reward)).toEqual([
    1,
    0,
    null,
    0.9,
    0.3,
    null,
  ]);
  expect(readJson(cwd, "pairs/manifest.json").shortcuts.by_source).toEqual({
    verifier: 1,
    lower_score: 1,
    weaker_model: 2,
  });
  expect(
    readLines(cwd, "pairs-trl/trajectory_dpo.jsonl")
      .map((row) => row.negative_source)
      .sort(),
  ).toEqual(["lower_score", "perturbation", "verifier"]);
});

test.each(["contracts.md", "preferences.md"])("the code in %s prints what it says", (page) => {
  const [code] = blocks(page, "js");
  const linked = code.replace(
    /"tracemend\/(\w+)"/g,
    (_, name) => `"${pathToFileURL(join(dirname(bin), `${name}.js`))}"`,
  );
  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", linked], {
    cwd: scratch(),
    encoding: "utf8",
    env: {},
  });
  expect(printed.trim()).toBe(/\/\/ (.*)/.exec(code)[1]);
});

test("a demonstration written from the page trains, and check names the line and field of a faulty one", () => {
  const { cwd, run } = workspace();
  const row = JSON.stringify(JSON.parse(blocks("contracts.md", "json")[0]));
  writeFileSync(join(cwd, "rows.jsonl"), `${row}\n${row.replace('"answer"', '"reply"')}\n`);
  const checked = run("check", "rows.jsonl");
  expect([checked.status, checked.stdout]).toEqual([
    1,
    expect.stringContaining("rows.jsonl, record 2, response.final_answer.kind:"),
  ]);
  run("export", "rows.jsonl", "--format", "trl", "--out", "out");
  expect(readLines(cwd, "out/trajectory_sft.jsonl")).toMatchObject([{ completion: [{ content: "42" }] }]);
});

test("check finds a faulty row in an export's folder, though the file has its size", () => {
  const { cwd, run } = workspace();
  run("export", "examples/runs.jsonl", "--format", "contracts", "--out", "data");
  const file = join(cwd, "data/trajectory_environment.jsonl");
  writeFileSync(file, readFileSync(file, "utf8").replace('"terminated"', '"terminatex"'));
  expect(run("check", "data")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("record 1, ending:"),
  });
});

test("input that gives no pair says why, and leaves the earlier pairs", () => {
  const { cwd, run } = workspace();
  run("pairs", "examples/runs.jsonl", "--out", "pairs", "--seed", "3");
  const before = snapshot(join(cwd, "pairs"));
  const { status, stderr } = run("pairs", "examples/traces.json", "--out", "pairs");
  expect([status, stderr]).toEqual([2, expect.stringContaining("known to be better")]);
  expect(snapshot(join(cwd, "pairs"))).toEqual(before);
});

test("votes are split by task, and audit reports their scores and agreement", () => {
  const { cwd, run } = workspace();
  const tasks = ["Name a colour.", "Add 2 and 3.", "Who wrote Emma?", "Spell cat backwards."].map(
    (prompt, id) => ({
      id,
      data: { prompt, answer1: `Good ${id}`, answer2: `Poor ${id}`, model1: "new", model2: "old" },
      annotations: [1, 2].map((user) => ({
        id: id * 2 + user,
        completed_by: user,
        result: [{ from_name: "style", value: { selected: id === 0 ? "right" : "left" } }],
      })),
    }),
  );
  mkdirSync(join(cwd, "in"));
  writeFileSync(join(cwd, "in/votes.json"), JSON.stringify(tasks));
  expect(run("pairs", "in", "--out", "out", "--format", "trl", "--split", "50/0/50").stdout).toContain(
    "Bradley-Terry scores: new 0.55, old -0.55",
  );
  expect(
    ["train", "test"].map((split) => readLines(cwd, "out", split, "trajectory_dpo.jsonl").length),
  ).toEqual([2, 2]);
  expect(readJson(cwd, "out/manifest.json").counts).toMatchObject({ annotations: 8, exported: 8 });
  const { agreement, scores, passed } = JSON.parse(run("audit", "out", "--json").stdout);
  expect([agreement.votes.style, scores[0].groups.length, passed]).toEqual([{ alpha: 1, units: 4 }, 4, true]);
});

describe.skipIf(!dataFolder)("tau-bench", () => {
  const runs = dataFile("traces", "tau-bench-airline.json");

  test("its runs become environment trajectories with their rewards", () => {
    const { cwd, run } = workspace();
    expect(run("export", runs, "--format", "contracts", "--out", "data").status).toBe(0);
    const rows = readLines(cwd, "data/trajectory_environment.jsonl");
    expect(rows.map(({ reward }) => reward)).toEqual(readJson(runs).map(({ reward }) => reward));
    expect(rows.filter(({ ending, returns }) => ending === "truncated" && !returns)).toHaveLength(3);
    expect(
      rows.filter(
        ({ ending, returns, reward }) => ending === "terminated" && returns.values.at(-1) === reward,
      ),
    ).toHaveLength(37);
    run("pairs", "data/trajectory_environment.jsonl", "--out", "pairs");
    expect(readLines(cwd, "pairs/trajectory_dpo.jsonl")).toHaveLength(15);
  });

  test("they give 15 whole-run pairs, and no trainer row, which is counted", () => {
    const { cwd, run } = workspace();
    run("pairs", runs, "--out", "pairs");
    const rows = readLines(cwd, "pairs/trajectory_dpo.jsonl");
    const essence = ({ chosen, rejected, task_id: task }) => [
      chosen.reward,
      rejected.reward,
      rejected.trace_id.startsWith(`${task}-`),
    ];
    expect(rows.map(essence)).toEqual(Array(15).fill([1, 0, true]));
    const manifest = JSON.parse(run("pairs", runs, "--out", "trl", "--format", "trl", "--json").stdout);
    expect(manifest.files["trajectory_dpo.jsonl"].rows).toBe(0);
    expect(manifest.rows_not_written).toEqual({
      "a pair of runs that diverge at a user's turn, not at the model's": 15,
    });
  });
});
