import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { spawnSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { annotation, task, weather } from "../support/annotations.js";
import { bin, readJson, readLines, root, scratch, tracemend } from "../support/command.js";
import { dataFile, dataFolder } from "../support/data.js";

const blocks = (page, language) =>
  [
    ...readFileSync(join(root, "docs", page), "utf8").matchAll(
      new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, "g"),
    ),
  ].map(([, code]) => code);

const fix = { final_answer: "Sunny." };
const project = [
  task(weather, annotation(fix), annotation(fix, { completed_by: { id: 2, email: "b@example.com" } })),
];
const own = [
  task(
    { prompt: "Capital of Peru?", response: "Paris." },
    annotation({ corrected_response: "Lima.", why: "Wrong" }),
  ),
];

/** A folder with these files, and a way to run the command in it. */
function workspace(files) {
  const cwd = scratch();
  for (const [name, value] of Object.entries(files))
    writeFileSync(join(cwd, name), typeof value === "string" ? value : JSON.stringify(value));
  const run = (line, options = {}) => tracemend(line.split(" "), { cwd, ...options });
  const shell = (script) =>
    spawnSync("sh", ["-c", `tracemend() { "${process.execPath}" "${bin}" "$@"; }\n${script}`], {
      cwd,
      encoding: "utf8",
    });
  return { cwd, run, shell, text: (name) => readFileSync(join(cwd, name), "utf8") };
}

test.skipIf(!dataFolder)("one real project gives the same rows in four shapes, or a named problem", () => {
  const [json, min, ...tables] = ["export.json", "export-min.json", "export.csv", "export.tsv"].map(
    (name) => {
      const out = scratch();
      tracemend(["export", dataFile("label-studio", name), "--out", out]);
      const rows = ["sft", "dpo"].flatMap((kind) => readLines(out, `trajectory_${kind}.jsonl`));
      return { rows, problems: readLines(out, "problems.jsonl"), ...readJson(out, "manifest.json") };
    },
  );
  expect(json.counts).toEqual({
    annotations: 11,
    exported: 8,
    unedited: 2,
    left_out: { cancelled: 1 },
    problems: 0,
  });
  const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();
  const withEmptyCells = ["t03_bare_string", "t04_object_action", "t06_chinese_emoji"];
  for (const { rows, problems } of tables) {
    expect(problems.map(({ trace_id }) => trace_id)).toEqual(withEmptyCells);
    expect(sorted(rows)).toEqual(
      sorted(json.rows.filter(({ trace_id }) => !withEmptyCells.includes(trace_id))),
    );
  }
  expect(min.rows).toEqual([]);
  expect(min.problems.map(({ field }) => field)).toEqual(Array(10).fill("final_answer"));
  for (const { remedy } of [min, ...tables].flatMap(({ problems }) => problems))
    expect(remedy).toContain("as JSON");
});

test("a table is read from gzip on stdin, and from a folder that holds other tables", () => {
  const steps = JSON.stringify(weather.steps).replaceAll('"', '""');
  const table = `annotation_id;annotator;lead_time;task;steps;thought_0\r\n1;b@example.com;2,5;Weather?;"${steps}";Go.\r\n`;
  const { cwd, run, text } = workspace({});
  expect(run("export - --out a", { input: gzipSync(table) }).status).toBe(0);
  expect(text("a/trajectory_corrections.json")).not.toContain("example.com");
  mkdirSync(join(cwd, "in"));
  writeFileSync(join(cwd, "in/export.csv"), table);
  writeFileSync(join(cwd, "in/notes.csv"), "a,b\n1,2\n");
  expect(run("export in --out b --annotator-emails").status).toBe(0);
  expect(text("b/trajectory_dpo.jsonl")).toBe(text("a/trajectory_dpo.jsonl"));
  expect(text("b/trajectory_corrections.json")).toContain('"annotator":"b@example.com"');
});

describe("an older and a newer export", () => {
  const day = (number) => `2026-02-0${number}T00:00:00Z`;
  const work = annotation(fix);
  const state = (number, ...annotations) => [
    { id: 1, created_at: day(1), updated_at: day(number), data: weather, annotations },
  ];
  const rejected = { ...work, reviews: [{ id: 1, accepted: false }] };
  const accepted = { ...work, last_action: "accepted" };
  const updated = { ...work, updated_at: day(3), result: annotation({ final_answer: "Mild." }).result };
  const again = annotation({ final_answer: "Cold." });

  test.each([
    ["rejected", [work], [rejected], []],
    ["rejected after an acceptance", [accepted], [rejected], []],
    ["accepted after a rejection", [rejected], [accepted], ["Sunny."]],
    ["skipped", [work], [{ ...updated, was_cancelled: true }], []],
    ["updated", [work], [updated], ["Mild."]],
    ["submitted again", [work], [work, again], ["Cold."]],
    ["deleted", [work], [], []],
    ["deleted, which uncovers earlier work", [work, again], [work], ["Sunny."]],
    ["untouched", [work], [work], ["Sunny."]],
  ])("work that was %s in between counts as it is now", (_, older, newer, answers) => {
    const { cwd, run } = workspace({ "a.json": state(2, ...older), "b.json": state(3, ...newer) });
    for (const files of ["a.json b.json", "b.json a.json"]) {
      const { status, stdout } = run(`export ${files} --out data --json`);
      expect([status, JSON.parse(stdout).counts.annotations]).toEqual([0, older.length + newer.length]);
      const rows = readLines(cwd, "data/trajectory_sft.jsonl");
      expect(rows.map(({ completion }) => completion.final_answer)).toEqual(answers);
    }
  });

  test("votes on several criteria are replaced together", () => {
    const votes = (number, selected) => {
      const result = ["tone", "safety"].map((from_name) => ({ from_name, value: { selected } }));
      const [one] = state(number, { ...work, updated_at: day(number), result });
      return [{ ...one, data: { prompt: "Hi", answer1: "Left", answer2: "Right" } }];
    };
    const { cwd, run } = workspace({ "a.json": votes(2, "left"), "b.json": votes(3, "right") });
    expect(run("pairs a.json b.json --out data").status).toBe(0);
    const { records } = readJson(cwd, "data/trajectory_corrections.json");
    expect(records.flatMap(({ votes }) => votes.map(({ choice }) => choice))).toEqual(["b", "b"]);
  });

  test("joined into one file, they are refused", () => {
    const { run } = workspace({ "both.json": [...state(2, work), ...state(3, rejected)] });
    expect(run("export both.json --out data")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("file of its own"),
    });
  });
});

test("an empty file is called empty, and only a project without annotations is told of drafts", () => {
  const { run } = workspace({ "a.jsonl": "", "b.json": "[]", "c.json": [task(weather)] });
  for (const name of ["a.jsonl", "b.json"])
    expect(run(`check ${name}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("the input is empty"),
    });
  for (const names of ["c.json", "b.json c.json"])
    expect(run(`check ${names}`).stderr).toContain("Drafts do not count");
});

describe("a team's own names", () => {
  test("export writes nothing, and names what it found", () => {
    const { cwd, run } = workspace({ "own.json": own });
    const { status, stderr } = run("export own.json --out data");
    expect([status, existsSync(join(cwd, "data/manifest.json"))]).toEqual([2, false]);
    expect(stderr).toMatch(/prompt, response.*corrected_response, why/);
  });

  test("the page's commands work, and check prints the page's mapping", () => {
    const { shell, text } = workspace({ "project.json": project, "own-project.json": own });
    for (const script of blocks("label-studio-exports.md", "sh"))
      expect(shell(script).stdout).toContain(" edited");
    expect(parse(text("mapping.yaml"))).toEqual(parse(blocks("label-studio-exports.md", "yaml")[0]));
  });

  test("the page's mapping with steps works", () => {
    const data = {
      question: "Find it.",
      run: { uid: "r1", turns: [{ tool_call: "a()" }, { tool_call: "b()" }] },
    };
    const { cwd, run } = workspace({
      "own.json": [task(data, annotation({ fix_1: "c()", note_1: "Typo", drop_2: true, comment: "Hm." }))],
      "c.yaml": blocks("label-studio-exports.md", "yaml")[1],
    });
    expect(run("export own.json -c c.yaml --out data").status).toBe(0);
    expect(readLines(cwd, "data/trajectory_sft.jsonl")).toMatchObject([
      { trace_id: "r1", completion: { steps: [{ tool_call: "c()" }] } },
    ]);
  });
});

describe("a CI job", () => {
  const name = "````\n![x](y) <img src=x> @team | **b**";
  const stale = annotation({ action_0: "a()", ...fix });
  const mixed = [
    ...project,
    task({ ...weather, id: "t2" }, stale, annotation({ [name]: "x" }, { completed_by: 2 })),
  ];

  test.each([
    ["", 1, ""],
    ["--max-problems 1 --min-rows 3 --min-pairs 3 --max-unused-edits 1", 0, ""],
    ["--max-problems 25%", 0, ""],
    ["--max-problems 24%", 1, "Problems: 1, where --max-problems asks for at most 0."],
    ["--max-problems 1 --min-rows 4", 1, "SFT rows: 3, where --min-rows asks for at least 4."],
    ["--max-problems 1 --min-pairs 4", 1, "DPO pairs: 3"],
    ["--max-problems 1 --max-unused-edits 0", 1, "Unused edits: 1"],
    ["--min-rows 1e3", 2, "whole number"],
    ["--summary nowhere/s.md", 2, "cannot be written"],
  ])("with %j it exits %i", (flags, status, message) => {
    const { run } = workspace({ "p.json": mixed });
    const finished = flags && status !== 2 ? ["check data"] : [];
    for (const command of ["export p.json --out data", "check p.json", ...finished]) {
      expect(run(`${command} ${flags}`.trim())).toMatchObject({
        status,
        stderr: expect.stringContaining(message),
      });
    }
  });

  test("the summary is added to the file, and trace text stays inside a code block", () => {
    const { run, text } = workspace({ "p.json": mixed, "s.md": "Earlier step" });
    run("check p.json --summary s.md");
    expect(text("s.md")).toMatch(
      /^Earlier step\n## tracemend: failed\n[^]*\| Problems \| 1 \| at most 0 \| \*\*failed/,
    );
    expect(text("s.md")).toContain(name);
    expect(text("s.md").replace(/^(`{3,})text\n[^]*?^\1`*$/gm, "")).not.toContain("<img");
  });

  test("refused input is in the summary, and traces pass no threshold", () => {
    const { run, text } = workspace({ "traces.json": [weather] });
    expect(run("check traces.json --min-rows 1 --summary s.md").status).toBe(2);
    expect(text("s.md")).toContain("nothing written");
  });

  test("the page's command and the workflow's run", () => {
    const { shell, text } = workspace({ "project.json": project });
    expect(shell(blocks("ci.md", "sh")[0]).status).toBe(0);
    expect(text("summary.md")).toContain("tracemend: passed");
    const { steps } = parse(readFileSync(join(root, "examples/github-actions.yml"), "utf8")).jobs.export;
    const line = steps.find(({ run }) => run?.includes("tracemend export")).run.replace("npx --no ", "");
    expect(shell(`GITHUB_STEP_SUMMARY=job.md\n${line}`)).toMatchObject({
      status: 1,
      stderr: blocks("ci.md", "text")[0],
    });
    expect(text("job.md")).toContain("| SFT rows | 2 | at least 100 |");
  });
});
