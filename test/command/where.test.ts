import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseTrace, revise, runDigest } from "@tracemend/core";
import { expect, test } from "vitest";
import { annotation, weather } from "../support/annotations.js";
import { readJson, root, snapshot, workspace } from "../support/command.js";
import { correctionLine } from "../support/shop.js";

const runs = [
  { ...weather, id: "lost", success: false },
  { ...weather, id: "won", success: true },
  { ...weather, id: "open" },
];
const lines = (records) => records.map((record) => JSON.stringify(record)).join("\n");
const mended = (more) => annotation({ final_answer: "Sunny." }, more);
const project = lines(runs.map((data, id) => ({ id, data, annotations: [mended()] })));
const exportedIds = (folder) =>
  readJson(folder, "out/trajectory_corrections.json").records.map(({ trace_id }) => trace_id);

test("tasks are made of the traces that match", () => {
  const { folder, run } = workspace({ "runs.jsonl": lines(runs) });
  const { stdout } = run("tasks runs.jsonl --out tasks --where outcome!=success --where id~o --json");
  expect(JSON.parse(stdout)).toMatchObject({ traces: 2, filtered: 1 });
  expect(readJson(folder, "tasks/tasks.json")).toHaveLength(2);
});

test("an export counts what does not match, and states its filter", () => {
  const { folder, run } = workspace({ "project.jsonl": project });
  expect(run("export project.jsonl --out out --where outcome=failure").status).toBe(0);
  expect(exportedIds(folder)).toEqual(["lost"]);
  expect(readJson(folder, "out/manifest.json")).toMatchObject({
    options: { where: "outcome=failure" },
    counts: { annotations: 3, exported: 1 },
    counts_by_code: { left_out: { filtered: 2 } },
  });
});

test("a filter cannot bring back an edit that a later annotator took back", () => {
  const at = (day) => ({ completed_by: day, updated_at: `2026-01-0${day}T00:00:00Z` });
  const tasks = [
    { id: 1, data: runs[0], annotations: [mended(at(1)), annotation({}, at(2))] },
    { id: 2, data: runs[1], annotations: [mended(at(1))] },
  ];
  const { folder, run } = workspace({ "project.jsonl": lines(tasks) });
  run("export project.jsonl --out out --annotators latest --where status=edited");
  expect(exportedIds(folder)).toEqual(["won"]);
});

test.each([
  ["outcome=failed", 'outcome is never "failed"'],
  ["steps>99", "nothing in the input matches --where steps>99"],
])("--where %s leaves the earlier export as it is", (filter, message) => {
  const { folder, run } = workspace({ "project.jsonl": project, "runs.jsonl": lines(runs) });
  run("export project.jsonl --out out");
  const before = snapshot(folder);
  for (const command of ["export project.jsonl --out out", "tasks runs.jsonl --out tasks"])
    expect(run(`${command} --where`, filter)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  expect(snapshot(folder)).toEqual(before);
});

test("a verdict counts only for the edits that were run", () => {
  const trace = parseTrace(runs[0]);
  const edits = (text) => [
    { op: "replace", step: null, field: "final_answer", original: weather.final_answer, text },
  ];
  const replay = {
    run: runDigest(revise(trace, edits("Sunny.")).revision),
    status: "replayed",
    calls: 0,
    verdict: { passed: true, reward: 1 },
  };
  const saves =
    correctionLine(trace, edits("Sunny."), { replay }) +
    correctionLine(trace, edits("Snowy."), { replay, annotator: "b" });
  const { folder, run } = workspace({ "saves.jsonl": saves });
  run("export saves.jsonl --out out --where verdict=passed");
  expect(
    readJson(folder, "out/trajectory_corrections.json").records.map(({ annotator }) => annotator),
  ).toEqual(["a"]);
});

test("replay runs only what matches", () => {
  const [input, env] = ["runs.jsonl", "env.yaml"].map((name) => join(root, "examples/shop", name));
  const { id } = JSON.parse(readFileSync(input, "utf8").split("\n")[0]);
  const { stdout, status } = workspace().run(`replay --out out --json --where id=${id} --env`, env, input);
  expect([status, JSON.parse(stdout).counts.replayed]).toEqual([0, 1]);
});

test("pairs are drawn from the runs that match, so the limit for a task is spent on those", () => {
  const scored = Array.from({ length: 12 }, (_, at) => ({
    id: `run-${at}`,
    task_id: "greet",
    reward: at,
    messages: [
      { role: "user", content: "Greet me." },
      { role: "assistant", content: `Hello number ${at}.` },
    ],
  }));
  const { folder, run } = workspace({ "runs.jsonl": lines(scored), "two.jsonl": lines(scored.slice(4, 6)) });
  expect(run("pairs runs.jsonl --out out --max-per-task 1 --where id=run-4,run-5").status).toBe(0);
  run("pairs two.jsonl --out two --max-per-task 1");
  const records = (name) => readJson(folder, name, "trajectory_corrections.json").records;
  expect(records("out")).toEqual(records("two"));
});

test("the manifest states the filter without what the export redacts", () => {
  const { folder, run } = workspace({ "project.jsonl": project });
  run("export project.jsonl --out out --redact emails --where", 'not "ana@mailbox.org"');
  const { where } = readJson(folder, "out/manifest.json").options;
  expect(where).toMatch(/^not "/);
  expect(where).not.toContain("ana@mailbox.org");
});

test("the card says that the export was filtered", () => {
  const { folder, run } = workspace({ "project.jsonl": project });
  run("export project.jsonl --out out --where outcome=failure");
  run("card out");
  expect(readFileSync(join(folder, "out/README.md"), "utf8")).toContain("matches:** outcome=failure");
});
