import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  closeSync,
  cpSync,
  existsSync,
  openSync,
  readFileSync,
  readdirSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { crc32 } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { annotation, task, weather } from "../support/annotations.js";
import { bin, rawLines, readJson, readLines, scratch, tracemend, workspace } from "../support/command.js";
import { modelWith, SYSTEM_LAST } from "../support/models.js";
import { sampleSecrets } from "../support/secrets.js";

// Files of this size are shared among threads. A pipe never is, so it shows what is right.
const COUNT = 6000;
const [{ text: secret }] = sampleSecrets();
const traces = Array.from({ length: COUNT }, (_, at) => ({
  ...weather,
  id: at === 4000 ? "t7" : `t${at}`,
  task: `${at} ${at % 900 === 1 ? secret : "é"} ${'What "weather" is it?\n'.repeat(200)}`,
}));
const tasks = traces.map((trace, at) =>
  task(trace, annotation({ [at === 5000 ? "action_7" : "final_answer"]: `Sunny ${at}.` })),
);
tasks.splice(3000, 0, tasks[5]);

function saved(records) {
  const folder = scratch();
  const [input, out] = ["input.json", "out"].map((name) => join(folder, name));
  writeFileSync(input, typeof records === "string" ? records : JSON.stringify(records, null, 1));
  return { input, out };
}

const checksums = (folder, but = []) =>
  readdirSync(folder).flatMap((name) =>
    but.includes(name) ? [] : [name, crc32(readFileSync(join(folder, name)))],
  );

test.each(["trajectory", "trl", "trl for a model"])(
  "a large export in the format %s is that of a pipe",
  (name) => {
    const flags = ["--format", name.split(" ")[0]];
    if (name.endsWith("model"))
      flags.push("--model", modelWith(SYSTEM_LAST), "--system", saved("Be brief.").input);
    const [{ input, out }, piped] = [saved(tasks), scratch()];
    const { status } = tracemend(["export", input, ...flags, "--out", out]);
    tracemend(["export", "-", ...flags, "--out", piped], { input: readFileSync(input) });
    // These two name the input.
    const named = ["problems.jsonl", "manifest.json"];
    expect([status, checksums(out, named)]).toEqual([1, checksums(piped, named)]);
    expect(readLines(out, "problems.jsonl")).toMatchObject([{ file: input, record: 5002 }]);
    const [manifest, expected] = [out, piped].map((folder) => readJson(folder, "manifest.json"));
    expect(manifest).toEqual({
      ...expected,
      files: { ...expected.files, "problems.jsonl": expect.anything() },
    });
    expect(manifest.counts).toMatchObject({ exported: COUNT - 1, left_out: { duplicate: 1 } });
    expect(Object.values(manifest.privacy.replaced)).toEqual([7]);
    expect(Object.keys(manifest.notes).some((note) => note.includes("system prompt moved"))).toBe(
      name.endsWith("model"),
    );
  },
);

test("the tasks of a large file are those of a pipe", () => {
  const [{ input, out }, piped] = [saved([...traces, traces[9]]), scratch()];
  const { stdout } = tracemend(["tasks", input, "--out", out]);
  const expected = tracemend(["tasks", "-", "--out", piped], { input: readFileSync(input) });
  expect([stdout.replaceAll(out, piped), checksums(out)]).toEqual([expected.stdout, checksums(piped)]);
  expect(readJson(out, "tasks.json")).toHaveLength(COUNT);
});

test("a large file that is cut off is refused with the byte, and leaves nothing", () => {
  const { input, out } = saved(JSON.stringify(tasks).slice(0, -9));
  const { status, stderr } = tracemend(["export", input, "--out", out]);
  expect([status, existsSync(out)]).toEqual([2, false]);
  expect(stderr).toContain(`${input}: cannot read the JSON at byte ${statSync(input).size}: the input ends`);
});

test.skipIf(process.platform === "win32")("a disk that fills up under any thread leaves nothing", () => {
  const { input, out } = saved(tasks);
  for (const blocks of [60_000, 90_001, 120_002, 150_003]) {
    const command = [process.execPath, bin, "export", input, "--out", out];
    const { status, stderr } = spawnSync("sh", ["-c", `ulimit -f ${blocks}; exec "$@"`, "sh", ...command]);
    expect([status, String(stderr), existsSync(out)]).toEqual([2, expect.stringContaining("no room"), false]);
  }
});

test.skipIf(process.platform === "win32")(
  "Ctrl-C stops all threads and leaves no part of an export",
  async () => {
    const { input, out } = saved(tasks);
    const child = spawn(process.execPath, [bin, "export", input, "--out", out], { stdio: "ignore" });
    const exit = once(child, "exit");
    const rows = () => readdirSync(out, { recursive: true }).find((name) => name.endsWith("sft.jsonl"));
    const isUnderWay = () => expect(statSync(join(out, rows())).size).toBeGreaterThan(2e6);
    await vi.waitFor(isUnderWay, { interval: 1, timeout: 30_000 });
    child.kill("SIGINT");
    const [status] = await exit;
    // On a busy machine, the export may be done before the signal is sent.
    if (existsSync(out)) expect(tracemend(["check", out]).status).toBe(0);
    else expect(status).toBe(130);
  },
);

function oddlyInstalled() {
  const copy = join(scratch(), "C# 100%");
  cpSync(dirname(bin), copy, { recursive: true });
  writeFileSync(join(copy, "package.json"), '{"type":"module"}');
  return copy;
}

// An export does without a thread that fails to start, so no other test would notice.
test("a further thread loads the command, in a folder of any name", async () => {
  const script = join(oddlyInstalled(), "worker.cjs");
  appendFileSync(script, "process.exit(7);");
  expect(await once(new Worker(script), "exit")).toEqual([7]);
});

test("the command starts from the build's bytecode unless that is damaged, in a folder of any name", () => {
  const copy = oddlyInstalled();
  const { input, out } = saved(tasks);
  const start = () => {
    const [url, script] = [pathToFileURL(join(copy, "tracemend.js")).href, join(scratch(), "start.mjs")];
    writeFileSync(script, `console.error((await import(${JSON.stringify(url)})).isFromBytecode);`);
    const { status, stderr } = spawnSync(process.execPath, [script, "export", input, "--out", out]);
    return [status, String(stderr), readJson(out, "manifest.json").counts.exported];
  };
  expect(start()).toEqual([1, "true\n", COUNT - 1]);
  const cache = join(copy, `command.cjs.${process.version}.cache`);
  writeFileSync(cache, readFileSync(cache).fill(0, 40_000, 44_000));
  expect(start()).toEqual([1, "false\n", COUNT - 1]);
});

test("contradictions between far parts of a large file are found, as in a pipe and in shards", () => {
  const fix = (trace, text, who) => task(trace, annotation({ final_answer: text }, { completed_by: who }));
  const records = traces.slice(0, 4000).map((trace, at) => fix(trace, `Sunny ${at}.`, 1));
  records.splice(2000, 0, fix(traces[3], "Hail.", 2));
  records.splice(3000, 0, fix({ ...traces[9], id: "again", final_answer: "Sunny 9." }, "Hail.", 2));
  const { input, out } = saved(records);
  const [piped, merged, shard] = [scratch(), scratch(), join(scratch(), "shard.jsonl")];
  const { stdout } = tracemend(["export", input, "--out", out]);
  tracemend(["export", "-", "--out", piped], { input: readFileSync(input) });
  writeFileSync(shard, tracemend(["export", input, "--out", "-"]).stdout);
  tracemend(["export", shard, "--out", merged]);
  for (const folder of [out, piped, merged]) {
    expect(readJson(folder, "manifest.json").contradictions).toEqual({
      good_and_bad: { count: 1, trace_ids: ["again"] },
      disputed: { count: 1, trace_ids: ["t3"] },
      length: { pairs: 4002, longer: 4000, shorter: 2 },
    });
  }
  expect(stdout).toContain("Both good and bad after the same prompt: 1 turn (in again).");
  expect(stdout).toContain("Annotators dispute an edit in 1 trace (t3).");
  expect(stdout).toContain("the chosen side is the shorter in 2 and the longer in 4,000");
});

test.each(["openai", "trl", "llama-factory", "axolotl"])(
  "rows of hundreds of times their trace fit a small heap, and the summary names --sft trace: %s",
  (format) => {
    const steps = Array.from({ length: 600 }, (_, n) => ({
      thought: `Step ${n}.`,
      action: `run(${n})`,
      observation: "ok",
    }));
    const edits = Object.fromEntries(steps.map((_, n) => [`thought_${n}`, `Better ${n}.`]));
    const { folder } = workspace({
      "in.json": JSON.stringify(task({ id: "t", task: "Go.", steps }, annotation(edits))),
    });
    const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=64" };
    const { status, stdout } = tracemend(["export", "in.json", "--out", "out", "--format", format], {
      cwd: folder,
      env,
    });
    expect([status, stdout]).toEqual([0, expect.stringContaining("--sft trace makes one SFT row")]);
    const rows = rawLines(folder, "out/trajectory_sft.jsonl");
    const turnsIn = (row) => row.match(/Better \d+/g);
    expect([rows.length, turnsIn(rows[599])]).toEqual([600, steps.map((_, n) => `Better ${n}`)]);
    expect(turnsIn(JSON.stringify(JSON.parse(rows[77])))).toHaveLength(78);
  },
);

describe("exportFiles on a large file, which runs in a process of its own", async () => {
  const { exportFiles } = await import(pathToFileURL(join(dirname(bin), "index.js")));
  const { InputError } = await import(pathToFileURL(join(dirname(bin), "core.js")));

  test("gives the command's files, and reports progress and problems", async () => {
    const { input, out } = saved(tasks);
    const [problems, counts, outDir] = [[], [], scratch()];
    const manifest = await exportFiles(input, {
      outDir,
      format: "trl",
      onProblem: ({ field }) => problems.push(field),
      onProgress: ({ annotations }) => counts.push(annotations),
    });
    tracemend(["export", input, "--out", out, "--format", "trl"]);
    expect([manifest, checksums(outDir)]).toEqual([readJson(out, "manifest.json"), checksums(out)]);
    expect([problems, counts.at(-1)]).toEqual([["action_7"], COUNT + 1]);
  });

  test.each(["aborts", "throws"])("writes nothing if a callback %s at the last annotation", async (how) => {
    const { input, out } = saved(tasks);
    const [stop, reason] = [new AbortController(), new Error("Enough.")];
    const onProgress = ({ annotations }) => {
      if (annotations <= COUNT) return;
      if (how === "throws") throw reason;
      stop.abort(reason);
    };
    await expect(exportFiles(input, { outDir: out, onProgress, signal: stop.signal })).rejects.toBe(reason);
    expect(existsSync(out)).toBe(false);
  });

  test("throws the InputError of a file that is cut off", async () => {
    const { input, out } = saved(JSON.stringify(tasks).slice(0, -9));
    const error = await exportFiles(input, { outDir: out }).catch((thrown) => thrown);
    expect([error instanceof InputError, error.problem.file]).toEqual([true, input]);
  });

  test.runIf(process.platform === "linux")("reads its caller's /dev/stdin, if that is a file", () => {
    const { input, out } = saved(tasks);
    const program = `const { exportFiles } = await import(${JSON.stringify(pathToFileURL(join(dirname(bin), "index.js")))});
      await exportFiles("/dev/stdin", { outDir: process.argv[1] });`;
    const stdin = openSync(input);
    spawnSync(process.execPath, ["--input-type=module", "--eval", program, out], { stdio: [stdin] });
    closeSync(stdin);
    expect(readJson(out, "manifest.json").counts.annotations).toBe(COUNT + 1);
  });

  test("leaves nothing behind when its caller is killed", async () => {
    const { input, out } = saved(tasks);
    const program = `const { exportFiles } = await import(${JSON.stringify(pathToFileURL(join(dirname(bin), "index.js")))});
      await exportFiles(process.argv[1], { outDir: process.argv[2], onProgress: () => process.kill(process.pid, "SIGKILL") });`;
    // This returns once stderr is closed, which the other process shares.
    const { signal } = spawnSync(process.execPath, ["--input-type=module", "--eval", program, input, out]);
    expect([signal, existsSync(out)]).toEqual(["SIGKILL", false]);
  });
});
