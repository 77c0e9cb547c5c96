import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { annotation, jsonLines, task, weather } from "../support/annotations.js";
import { bin, readJson, readLines, snapshot, workspace } from "../support/command.js";

const answered = (id, answer = `Answer ${id}`) =>
  task({ ...weather, id, task: id }, annotation({ final_answer: answer }));
const lines = (...ids) => jsonLines(ids.map((id) => answered(id)));
const answers = (...out) =>
  readLines(...out, "trajectory_sft.jsonl").map((row) => row.completion.final_answer);

describe("earlier output is not taken for new input", () => {
  const first = JSON.stringify([answered("t1", "FIRST-WRONG"), answered("t2", "TO-BE-DELETED")]);
  const second = JSON.stringify([answered("t1", "UPDATED-RIGHT")]);

  test.each([[[]], [["--split", "50/50"]]])("when it lies beside the input, with %j", (flags) => {
    const { run, write, folder } = workspace({ "P/project.json": first });
    expect(run("export P --out P", ...flags).status).toBe(0);
    write({ "P/project.json": second });
    const before = snapshot(folder);
    for (const command of ["export P --out P", "export P --out Q", "pairs P --out P"]) {
      expect(run(command)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("both an earlier export and P/project.json"),
      });
    }
    expect(snapshot(folder)).toEqual(before);
    expect(run("export P/project.json --out P").status).toBe(0);
    expect(answers(folder, "P")).toEqual(["UPDATED-RIGHT"]);
  });

  test("when it lies in a subfolder", () => {
    const { run, write, folder } = workspace({ "P/project.json": first });
    run("export P --out P/data");
    write({ "P/project.json": second });
    for (const out of ["Q", "P/data"]) {
      expect(run(`export P --out ${out}`).stdout).toContain("earlier output of tracemend:\n    P/data");
      expect(answers(folder, out)).toEqual(["UPDATED-RIGHT"]);
    }
    rmSync(join(folder, "P/project.json"));
    expect(run("export P --out P/data").stderr).toContain("holds no data file");
  });

  test("when it is the tasks made from that folder", () => {
    const { run } = workspace({ "P/runs.jsonl": jsonLines([weather]) });
    run("tasks P --out P/project");
    const { status, stdout } = run("tasks P --out P/project --json");
    expect([status, JSON.parse(stdout)]).toMatchObject([0, { traces: 1, duplicates: 0 }]);
    expect(stdout).toContain("P/project/tasks.json");
  });

  test("but an export, or a folder of nothing else, is read on purpose", () => {
    const { run, write, folder } = workspace({ "a.jsonl": lines("a"), "b.jsonl": lines("b") });
    for (const name of ["a", "b"]) run(`export ${name}.jsonl --out all/${name}`);
    write({ "all/a/tools.json": '[{"name":"search"}]' });
    expect(run("export all --out merged").stdout).toContain("all/a/tools.json");
    expect(answers(folder, "merged")).toEqual(["Answer a", "Answer b"]);
  });
});

test("each file of a folder is read, or named and counted", () => {
  const unread = {
    "in/.old.jsonl": lines("x"),
    "in/README": "[![badge](b.svg)](ci)\nThe runs of March.",
    "in/b.json.txt": lines("x"),
    "in/b.jsonl.001": lines("x"),
    "in/b.jsonl.bz2": "BZh9",
    "in/failed.json": "",
  };
  const read = { "in/a.jsonl": lines("a"), "in/part-0": `\ufeff${lines("p")}`, "other/c.jsonl": lines("c") };
  const { run, folder } = workspace({ ...unread, ...read });
  symlinkSync("../other", join(folder, "in/linked"));
  symlinkSync("../in", join(folder, "other/back"));
  symlinkSync("nowhere", join(folder, "in/lost"));
  const named = [...Object.keys(unread), "in/linked/back", "in/lost"].sort();

  for (const command of ["export in --out out", "check in"]) {
    const { status, stdout } = run(command);
    expect([status, stdout.match(/(?<=^ {4})in\/.*/gm).sort()]).toEqual([0, named]);
  }
  expect(answers(folder, "out")).toEqual(["Answer a", "Answer c", "Answer p"]);
  const counts = Object.values(readJson(folder, "out/manifest.json").files_passed_over);
  expect(counts.reduce((sum, count) => sum + count)).toBe(named.length);
  const { paths_passed_over: paths } = JSON.parse(run("check in --json").stdout);
  expect(paths.map(({ path }) => path).sort()).toEqual(named);
  expect(run("export in --out -").stderr).toContain("in/b.jsonl.001");
  expect(run("export in/b.jsonl.001 in/b.json.txt --out named").status).toBe(0);
});

describe("a merge stops", () => {
  function sharded(...positions) {
    const space = workspace();
    positions.forEach((position, at) => {
      space.write({ part: lines(`t${at}`) });
      space.write({
        [`shards/${at}.jsonl`]: space.run("export part --out -", ...(position ? ["--shard", position] : []))
          .stdout,
      });
    });
    return space;
  }
  const refusal = (message) => ({ status: 2, stderr: expect.stringContaining(message) });

  test.each([
    ["1.jsonl", ""],
    ["part-00001", ""],
    ["1.jsonl.gz", gzipSync("")],
  ])("at an empty shard %s", (name, content) => {
    const { run, write, folder } = sharded(undefined);
    write({ [`shards/${name}`]: content });
    expect(run("export shards --out out")).toMatchObject(
      refusal(`${name}: this file among the shards is empty`),
    );
    expect(existsSync(join(folder, "out"))).toBe(false);
  });

  test("at a missing shard, also the last, and also if another set has its number", () => {
    const { run, folder } = sharded("1/2", "2/2", "1/2", "2/2");
    expect(run("export shards --out out").status).toBe(0);
    rmSync(join(folder, "shards/3.jsonl"));
    expect(run("export shards --out out")).toMatchObject(refusal("1 is missing: number 2."));
    expect(run("export shards/1.jsonl --out out")).toMatchObject(refusal("1 is missing: number 1."));
    expect(answers(folder, "out")).toHaveLength(4);
  });

  test("and a number that cannot be is refused at once", () => {
    const { run } = workspace({ part: lines("a") });
    for (const position of ["0/2", "3/2", "1"])
      expect(run("export part --out - --shard", position)).toMatchObject(refusal("as in 3/8"));
  });
});

test("a file that shrinks between two lines stops the export", async () => {
  const { folder } = workspace({ "a.jsonl": lines("a", "b") });
  // The sizes are taken first, and the file is read only once stdin has ended.
  const child = spawn(process.execPath, [bin, "export", "-", "a.jsonl", "--out", "out"], { cwd: folder });
  await expect.poll(() => readdirSync(folder), { timeout: 30_000 }).toContain("out");
  truncateSync(join(folder, "a.jsonl"), 0);
  child.stdin.end(lines("c"));
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "exit")]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/a\.jsonl: .* shrank while it was read/)]);
  expect(readdirSync(folder)).toEqual(["a.jsonl"]);
});

test("a first trace with a list named records is a trace", () => {
  const traces = [
    { records: [{ row: 1 }], ...weather, id: "a" },
    { ...weather, id: "b" },
  ];
  const { run, folder } = workspace({ "runs.jsonl": jsonLines(traces) });
  expect(run("tasks runs.jsonl --out project").status).toBe(0);
  expect(readJson(folder, "project/tasks.json").map(({ data }) => data.trace_id)).toEqual(["a", "b"]);
});

test("an export that replaces its own input keeps the problems, under the deletion list", () => {
  const lost = task({ ...weather, id: "b" }, annotation({ action_7: "TYPED" }));
  const { run, folder } = workspace({
    "in.jsonl": jsonLines([answered("a"), lost]),
    "list.yaml": "privacy: {delete: {traces: [b]}}",
  });
  run("export in.jsonl --out o");
  const problems = snapshot(join(folder, "o"))["problems.jsonl"];
  expect(problems).toContain("TYPED");
  for (const input of ["o", "./o/trajectory_corrections.json"]) {
    expect(run(`export ${input} --out o --format trl`).status).toBe(1);
    expect(snapshot(join(folder, "o"))["problems.jsonl"]).toBe(problems);
  }
  expect(run("export o --out other")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("o/problems.jsonl"),
  });
  expect(run("export o --out o --config list.yaml").status).toBe(0);
  expect(readLines(folder, "o/problems.jsonl")).toEqual([]);
});

test.runIf(existsSync("/dev/full")).each([
  ["> /dev/full", "Only the summary is lost"],
  ["--summary /dev/full", "All else is done"],
])("with %s, the message and the exit code say that the export is written", (redirect, message) => {
  const { folder } = workspace({ "a.jsonl": lines("a") });
  const script = `"$0" "$1" export a.jsonl --out out ${redirect}`;
  const { status, stderr } = spawnSync("sh", ["-c", script, process.execPath, bin], {
    cwd: folder,
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(answers(folder, "out")).toEqual(["Answer a"]);
});
