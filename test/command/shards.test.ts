import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { rowFormats } from "@tracemend/rows";
import { describe, expect, test } from "vitest";
import { annotation, jsonLines, task, weather } from "../support/annotations.js";
import { bin, readJson, root, scratch, snapshot, tracemend } from "../support/command.js";
import { modelWith, SYSTEM_LAST } from "../support/models.js";
import { words } from "../support/planted.js";
import { mixedLines, secrets } from "../support/sharded.js";

const lines = mixedLines();
const parts = [lines.slice(0, 20), [], lines.slice(20, -10), lines.slice(-10)].map((part) => part.join(""));

const filter = (input, ...flags) => tracemend(["export", "-", "--out", "-", ...flags], { input });
const shardsOf = (inputs, ...flags) => inputs.map((input) => filter(input, ...flags).stdout).join("");

function exported(input, flags = [], files = ["-"]) {
  const out = join(scratch(), "data");
  const { status, stderr } = tracemend(["export", ...files, "--out", out, ...flags], { input });
  return { status, stderr, files: existsSync(out) ? snapshot(out) : undefined };
}

function saved(name, content) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

describe("shards merge into the bytes of one run", () => {
  let shards;
  test.each([
    ...rowFormats.map(({ name }) => `--format ${name}`),
    ...["latest", "agreed", "reviewed"].map((whose) => `--annotators ${whose}`),
    "--format trl --split 60/20/20 --stale branch",
    "--annotators latest --split 80/20",
  ])("with %s", (flags) => {
    const single = exported(lines.join(""), flags.split(" "));
    expect(single.status).toBe(1);
    expect(exported((shards ??= shardsOf(parts)), flags.split(" "))).toEqual(single);
  });

  test("with splits, for a model's chat template", () => {
    const model = ["--model", modelWith(SYSTEM_LAST), "--system", saved("system.txt", "Be brief.")];
    const flags = ["--format", "trl", "--split", "60/20/20", ...model];
    const single = exported(lines.join(""), flags);
    expect(single.files["test/trajectory_dpo.jsonl"]).toContain('"role":"user","content":"Be brief.\\n\\n');
    expect(exported((shards ??= shardsOf(parts)), flags)).toEqual(single);
  });

  test("of an input with every outcome", () => {
    const { files } = exported((shards ??= shardsOf(parts)));
    const { counts, privacy } = JSON.parse(files["manifest.json"]);
    expect(counts).toEqual({
      annotations: 50,
      exported: 32,
      unedited: 6,
      left_out: { "the same on both sides once secrets are replaced": 1, cancelled: 6, duplicate: 1 },
      problems: 4,
    });
    expect(privacy.replaced).not.toEqual({});
    expect(files["trajectory_sft.jsonl"].match(/t90[16]~/g)).toHaveLength(2);
    expect(files["problems.jsonl"]).toContain('"file":"stdin","record":40');
    for (const secret of secrets) expect(shards).not.toContain(secret);
  });

  test("under privacy rules, which the shards keep too", () => {
    const rules =
      "privacy: {redact: [emails], delete: {traces: [t5, t999], annotators: [3]}}\nquality: {keep: 90%}";
    const flags = ["--config", saved("config.yaml", rules)];
    const own = shardsOf(parts, ...flags);
    expect(own).not.toMatch(/kim@example|"t5"|"annotator":"3"/);
    const merged = exported(own, flags);
    expect(merged).toEqual(exported(lines.join(""), flags));
    expect(JSON.parse(merged.files["manifest.json"]).privacy.deletion_list.unmatched).toBe(1);
    expect(exported(shardsOf(parts), flags).files["trajectory_sft.jsonl"]).toBe(
      merged.files["trajectory_sft.jsonl"],
    );
  });

  test("of files that hold one task in two states", () => {
    const dated = (day, ...annotations) => ({
      ...task(weather, ...annotations),
      id: 1,
      created_at: "2026-01-01T00:00:00Z",
      updated_at: `2026-02-0${day}T00:00:00Z`,
    });
    const old = annotation({ action_0: "old()" });
    const states = [
      dated(1, old),
      dated(2, { ...old, ...annotation({ action_0: "new()" }), id: old.id, created_at: old.created_at }),
    ];
    const files = states.map((state) => saved("export.json", JSON.stringify([state], null, 2)));
    const merged = exported(files.map((file) => tracemend(["export", file, "--out", "-"]).stdout).join(""));
    expect(merged).toEqual(exported("", [], files));
    expect(merged.files["trajectory_sft.jsonl"]).toMatch(/^[^\n]*new\(\)[^\n]*\n$/);
  });

  test("of votes on one pair", () => {
    const runs = { run_a: weather, run_b: { ...weather, final_answer: "Sunny." } };
    const vote = (completed_by, selected) => ({
      ...annotation({}, { completed_by }),
      result: ["safety", "speed"].map((from_name) => ({ from_name, type: "pairwise", value: { selected } })),
    });
    const inputs = [vote(1, "left"), vote(2, "right"), vote(3, "right")].map((one) =>
      jsonLines([task(runs, one)]),
    );
    const merged = exported(shardsOf(inputs));
    expect(merged).toEqual(exported(inputs.join("")));
    expect(JSON.parse(merged.files["manifest.json"]).counts).toMatchObject({ annotations: 6, exported: 6 });
  });
});

test("the filter writes a line for each annotation and one for the end, and reports on stderr", () => {
  const { status, stdout, stderr } = filter(lines.slice(0, 3).join(""));
  expect(
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => "end" in JSON.parse(line)),
  ).toEqual([false, false, false, false, true]);
  expect(stderr).toMatch(
    /^Read 4 annotations: 3 edited, 0 unedited, 1 problem\.\n {2}- stdin, task \d+, action_7: /,
  );
  expect(status).toBe(1);
  expect(filter(lines[2], "--max-problems", "100%").status).toBe(0);
  expect(JSON.parse(filter(lines[0], "--json").stderr).counts.exported).toBe(1);
  expect(filter(lines[0].slice(0, -9)).status).toBe(2);
});

test("only the merge refuses an input that is empty, or of which nothing is understood", () => {
  const foreign = jsonLines([task(weather, annotation({ comment: "Fine." }))]);
  expect([filter("").status, filter(foreign).status]).toEqual([0, 1]);
  expect(exported(shardsOf(["", ""]))).toMatchObject({ status: 2, files: undefined });
  expect(exported(shardsOf(["", foreign]))).toEqual({ ...exported(foreign), status: 2 });
  expect(exported(shardsOf([foreign, lines[0]]))).toEqual(exported(foreign + lines[0]));
});

test("a flag that shapes the dataset is refused, since a shard is not what it asks for", () => {
  const { status, stdout, stderr } = filter(lines[0], "--format", "trl");
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain("Give --format to the merge");
});

test("a shard that is not as it was written is refused", () => {
  const whole = filter(parts[0]).stdout;
  const cut = whole.replace(/[^\n]*\n$/, "");
  for (const [input, message] of [
    [cut, "stdin: the shard is cut off"],
    [cut + whole, /written with \d+ lines/],
    [whole.replace(/^[^\n]*\n/, ""), /written with \d+ lines/],
    [whole.replace('"edits":[', '"edits":[3,'), "record 1, edits.0: this is not a line of a shard"],
    [whole.replace('"tracemend_shard":1', '"tracemend_shard":2'), "another version"],
  ]) {
    expect(exported(input)).toEqual({ status: 2, stderr: expect.stringMatching(message), files: undefined });
  }
});

test("a closed pipe ends the filter quietly, though its input goes on", async () => {
  const child = spawn(process.execPath, [bin, "export", "-", "--out", "-"]);
  child.stdout.destroy();
  child.stdin.write(lines.slice(0, 2).join(""));
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "exit")]);
  expect([status, stderr]).toEqual([0, ""]);
});

test.runIf(existsSync("/dev/full"))("a full disk under stdout is an error", () => {
  const script = `"$0" "$1" export - --out - > /dev/full`;
  const { status, stderr } = spawnSync("sh", ["-c", script, process.execPath, bin], {
    input: lines[0],
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^tracemend: stdout: there is no room/)]);
});

test("the commands of docs/scale.md run, and notice a missing shard", () => {
  const folder = scratch();
  mkdirSync(join(folder, "bin"));
  symlinkSync(bin, join(folder, "bin/tracemend"));
  writeFileSync(join(folder, "tasks.jsonl"), lines.slice(9, -10).join(""));
  const [, script] = /```sh\n(.*?)```/s.exec(readFileSync(join(root, "docs/scale.md"), "utf8"));
  const env = { ...process.env, PATH: `${join(folder, "bin")}:${process.env.PATH}` };
  expect(spawnSync("sh", ["-ec", script], { cwd: folder, env }).status).toBe(0);
  expect(readJson(folder, "data/manifest.json").counts.annotations).toBe(30);
  rmSync(join(folder, "shards/shard-2-of-2.jsonl"));
  expect(exported("", [], [join(folder, "shards")]).stderr).toContain("1 is missing: number 2.");
});

describe("shards in a folder, with their rows", () => {
  const flags = ["--format", "trl", "--split", "80/10/10"];
  const lines = Array.from({ length: 60 }, (_, id) => {
    const box = id % 25 === 24 ? "action_7" : "final_answer";
    return `${JSON.stringify(task({ ...weather, id: `t${id}`, task: words(id) }, annotation({ [box]: "Sunny." })))}\n`;
  });
  const written = () => {
    const shards = scratch();
    for (const part of [0, 1, 2]) {
      const input = lines.slice(20 * part, 20 * part + 20).join("");
      tracemend(["export", "-", "--out", shards, "--shard", `${part + 1}/3`, ...flags], { input });
    }
    return shards;
  };
  const exportOf = (source, given, input) => {
    const out = scratch();
    const { stdout, stderr } = tracemend(["export", source, "--out", out, ...given], { input });
    return {
      files: snapshot(out),
      remade: /The rows of (\d) shards? were made again/.exec(stdout + stderr)?.[1],
    };
  };
  const single = (given, input = lines.join("")) => exportOf("-", given, input).files;
  const change = (path, rewrite) => writeFileSync(path, rewrite(readFileSync(path, "latin1")), "latin1");

  test("merge into the export of one run, with its record numbers", () => {
    expect(exportOf(written(), flags)).toEqual({ files: single(flags), remade: undefined });
  });

  test("are copied, not made again", () => {
    const shards = written();
    change(join(shards, "shard-1-of-3.rows"), (text) => text.replaceAll("Sunny.", "Snowy."));
    expect(exportOf(shards, flags).files["train/trajectory_sft.jsonl"]).toContain("Snowy.");
  });

  test("serve other flags too, and the merge says that it made the rows", () => {
    const others = ["--format", "openai"];
    expect(exportOf(written(), others)).toEqual({ files: single(others), remade: "3" });
  });

  test("give no stored row of a trace that is put on the deletion list later", () => {
    const config = join(scratch(), "config.yaml");
    writeFileSync(config, "privacy: { delete: { traces: [t33] } }");
    const given = [...flags, "--config", config];
    expect(exportOf(written(), given)).toEqual({ files: single(given), remade: "3" });
  });

  test("pass over rows that are cut off, or whose shard has changed", () => {
    const shards = written();
    change(join(shards, "shard-1-of-3.rows"), (text) => text.slice(0, -20));
    change(join(shards, "shard-3-of-3.jsonl"), (text) => text.replaceAll("Sunny.", "Snowy."));
    const input = lines.map((line, at) => (at < 40 ? line : line.replaceAll("Sunny.", "Snowy."))).join("");
    expect(exportOf(shards, flags)).toEqual({ files: single(flags, input), remade: "2" });
  });
});
