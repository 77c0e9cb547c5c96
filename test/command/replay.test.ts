import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseTrace } from "@tracemend/core";
import { describe, expect, test, vi } from "vitest";
import { bin, readJson, readLines, snapshot, tracemend, workspace } from "../support/command.js";
import { listedTraces, startEditor } from "../support/edit-server.js";
import { faultyFile, isRunning } from "../support/environments/set-up.js";
import { call, chatOf, correctionLine, shopFile, shopRun } from "../support/shop.js";
import { insert, replace } from "../support/traces.js";

const [mug, address, lamp] = ["broken-mug", "new-address", "cancel-lamp"].map((id) => shopRun(id));
const mendMug = replace(mug, 1, "action", call("refund_item", { order_id: "A-1001", item: "mug" }));
const answerMug = replace(mug, null, "final_answer", "I have refunded 9.00 for the mug.");
const MUG = '{"order_id":"A-1001","refunded":"mug","cents":900}';
const REPAIRS = [
  correctionLine(mug, [mendMug, answerMug]),
  // It passes, with a recorded call and an answer that nobody kept.
  correctionLine(address, [
    replace(address, 1, "action", call("change_address", { order_id: "A-1004", address: "2 Hill Street" })),
  ]),
  correctionLine(lamp, [replace(lamp, null, "final_answer", call("cancel_order", { order_id: "A-1004" }))]),
];

/** A folder in which these corrections were replayed in the shop, to `replayed`. */
function replayed(lines = REPAIRS, flags = [], files = {}) {
  const env = `{module: ${JSON.stringify(shopFile("shop.js"))}, disposable: true}`;
  const space = workspace({ "in.jsonl": lines.join(""), "env.yaml": env, ...files });
  return { ...space, result: space.run("replay in.jsonl --env env.yaml --out replayed", ...flags) };
}

test("the shop's own runs replay on its server", () => {
  const { status, stdout } = workspace().run(
    "replay --out out --env",
    shopFile("env.yaml"),
    shopFile("runs.jsonl"),
  );
  expect(stdout).toContain(
    "4 episodes in shop 1.0.0: 4 replayed.\n8 calls ran, and each gave the result in its trace.",
  );
  expect([status, stdout.includes("passed 0 of 4 recorded runs")]).toEqual([0, true]);
});

describe("replayed runs whose log has no verdict and no tool list", () => {
  const bare = (id, change) =>
    shopRun(id, (record) => {
      delete record.success;
      delete record.tools;
      change?.(record);
    });
  const lineOf = (trace) => `${trace.source.toString()}\n`;
  const good = bare("broken-mug", (record) => {
    const at = record.messages.findIndex(
      ({ tool_calls: calls }) => calls?.[0].function.name === "refund_item",
    );
    record.messages[at].tool_calls[0].function.arguments = '{"order_id":"A-1001","item":"mug"}';
    record.messages[at + 1].content = MUG;
  });
  const runs = [good, bare("cancel-lamp")].map(lineOf);

  test("are learned with the environment's tools", () => {
    const { run, folder } = replayed(runs);
    run("export replayed --out data --format trl --learn-from-runs");
    const rows = readLines(folder, "data/trajectory_sft.jsonl");
    expect(rows).toHaveLength(3);
    for (const { tools } of rows) expect(JSON.stringify(tools)).toContain("refund_item");
  });

  test("have the verifier's outcome in --where and in the list", async () => {
    const { run, folder } = replayed(runs);
    run("export replayed --out data --where outcome=failure");
    const { records } = readJson(folder, "data/trajectory_corrections.json");
    expect(records.map(({ trace_id: id }) => id)).toEqual(["cancel-lamp"]);
    const { url } = await startEditor(folder, ["replayed"]);
    expect((await listedTraces(url)).map(({ facts }) => facts.outcome)).toEqual(["success", "failure"]);
  });

  test("do not take the verdict on a repair for their outcome", () => {
    const { run, result } = replayed([correctionLine(bare("broken-mug"), [mendMug])]);
    expect(result.stdout).toContain("passed 1 of 1 repair");
    expect(JSON.parse(run("check replayed --where outcome=unknown --json").stdout).counts.exported).toBe(1);
  });
});

describe("an export of replayed repairs", () => {
  test("has the real results as context, with the verdict, and names the repair that failed", () => {
    const { run, folder, result } = replayed();
    const { stdout } = run("export replayed --out data --format trl");
    for (const text of [result.stdout, stdout])
      expect(text).toContain("passed 2 of 3 repairs, and failed:\n  - trace cancel-lamp, by a");
    const rows = readLines(folder, "data/trajectory_sft.jsonl");
    expect(rows.map(({ trace_id: id, verdict }) => `${id} ${verdict}`)).toEqual([
      ...["broken-mug passed", "broken-mug passed", "new-address passed", "cancel-lamp failed"],
    ]);
    expect(rows[1]).toMatchObject({
      results_by: "environment",
      environment: "shop 1.0.0",
      verifier: "orders 1",
    });
    expect(rows[1].prompt.at(-1)).toMatchObject({ role: "tool", content: MUG });
    expect(readLines(folder, "data/trajectory_dpo.jsonl").at(-1).rejected[0].content).toBe(
      "Your lamp is cancelled.",
    );
    for (const format of ["trl", "trajectory", "contracts"]) {
      run(`export replayed --out ${format} --format ${format}`);
      expect(readLines(folder, format, "unused_edits.jsonl"), format).toEqual([]);
    }
  });

  test("keeps with --verified only what passed, also when it is made from its own records", () => {
    const { run, folder } = replayed();
    run("export replayed --out all");
    expect(run("export all --out data --verified").status).toBe(0);
    const { counts, replays } = readJson(folder, "data/manifest.json");
    expect(counts).toMatchObject({ exported: 2, left_out: { "failed the verifier": 1 } });
    expect(replays).toMatchObject({ statuses: { replayed: 3 }, passed: 2, failed: 1 });
    expect(run("export in.jsonl --out none --verified").stdout).toContain("3 left out (not verified)");
  });

  test("has no verdict for a correction that was edited afterwards", () => {
    const { run, folder, write } = replayed([REPAIRS[0]]);
    write({
      "edited.jsonl": readFileSync(join(folder, "replayed/replayed.jsonl"), "utf8").replace("9.00", "90.00"),
    });
    expect(run("export edited.jsonl --out data --verified").stdout).toContain("1 left out (not verified)");
  });

  test("gives a reward and returns only to a run with no outdated turn", () => {
    const { run, folder } = replayed();
    run("export replayed --out data --format contracts --gamma 0.5");
    expect(run("check data").status).toBe(0);
    const corrected = readLines(folder, "data/trajectory_environment.jsonl").filter(
      ({ variant }) => variant === "corrected",
    );
    expect(corrected).toMatchObject([
      {
        success: true,
        reward: 1,
        ending: "terminated",
        returns: { values: [0.25, 0.5, 1] },
        verifier_version: "orders 1",
      },
      { success: null, reward: null, ending: "truncated", returns: null, environment_version: "shop 1.0.0" },
      { success: false, reward: 0 },
    ]);
    expect(readLines(folder, "data/trajectory_dpo.jsonl")[0]).toMatchObject({
      chosen: { reward: 1 },
      rejected: { reward: 0 },
    });
    const [first, second] = readLines(folder, "data/trajectory_sft.jsonl");
    expect(first.provenance).toMatchObject({
      person_wrote: ["action_1", "final_answer"],
      environment_wrote: ["observation_1"],
    });
    expect([second.provenance.replay.success, second.response.final_answer.learn]).toEqual([true, false]);
    run("export data/trajectory_sft.jsonl --out again --format trl");
    expect(readLines(folder, "again/trajectory_sft.jsonl")[1]).toMatchObject({
      results_by: "environment",
      verdict: "passed",
    });
  });

  test("has a card that says what the replay found, and credits no person with its results", () => {
    const { run, folder } = replayed();
    run("export replayed --out data --format trl");
    run("card data");
    const card = readFileSync(join(folder, "data/README.md"), "utf8").replaceAll("\\", "");
    expect(card).toMatch(/Annotations that a replay reproduced\W+3 of 3/);
    expect(card).toMatch(/replayability\W+1\.00/);
    for (const text of ["shop 1.0.0", "orders 1", "the environment, in a replay"])
      expect(card).toContain(text);
    expect(card).not.toContain("replace observation");
  });

  test("gives a trace with no tool list the environment's", () => {
    const { run, folder } = replayed([
      correctionLine(
        shopRun("broken-mug", (record) => delete record.tools),
        [mendMug],
      ),
    ]);
    expect(run("export replayed --out data --format trl").stdout).not.toContain("not checked");
    expect(JSON.stringify(readLines(folder, "data/trajectory_sft.jsonl")[0].tools)).toContain(
      "change_address",
    );
  });
});

test("a typed result that is not the real one is a problem of the replay and of the export, and is kept", () => {
  const lines = [
    correctionLine(mug, [mendMug, replace(mug, 1, "observation", "Refunded twice."), answerMug]),
  ];
  const { run, folder, result } = replayed(lines);
  expect(result.status).toBe(1);
  expect(readFileSync(join(folder, "replayed/replay-report.txt"), "utf8")).toContain("cents");
  expect(run("export replayed --out data").status).toBe(1);
  expect(readLines(folder, "data/problems.jsonl")).toMatchObject([
    { submitted: { observation_1: "Refunded twice." } },
  ]);
  expect(run("replay replayed --env env.yaml --out replayed --replace-typed").status).toBe(0);
  expect(readdirSync(join(folder, "replayed"))).toEqual(["replayed.jsonl"]);
  expect(run("export replayed --out data --verified").stdout).toContain("1 edited");
});

test("drift is grouped by cause, with its diff, and makes the score 0", () => {
  const runs = readFileSync(shopFile("runs.jsonl"), "utf8").replaceAll('\\"status\\"', '\\"state\\"');
  const { result, run, folder } = replayed([runs], ["--json"], {
    "config.yaml": "quality: {min: {replayability: 0.1}}",
  });
  expect(result.status).toBe(1);
  expect(JSON.parse(result.stdout).drift).toEqual([
    {
      cause: 'the key "state" is now "status"',
      calls: 6,
      traces: 4,
      example: expect.stringMatching(/\[-\w+-\]\{\+\w+\+\}/),
    },
  ]);
  expect(readFileSync(join(folder, "replayed/replay-report.txt"), "utf8").match(/^trace /gm)).toHaveLength(6);
  run("export replayed --out data --format contracts --config config.yaml");
  expect(readJson(folder, "data/manifest.json").counts.unedited).toBe(0);
});

test("a call gets its secret, nothing written or printed has it, and the verdict stays", () => {
  const key = ["ghp", "Zq8vLm2XcT7bRw4NhK9pYd3FsJ6gAe1UoV5i"].join("_");
  const env = `await 0;
    export const tools = [{ name: "log_in", readOnly: true }], verifyIsReadOnly = true;
    export const call = ({ arguments: { token } }) => (console.log("noise"), token.length === 40 ? "hello " + token : "no");
    export const verify = () => ({ reward: 1 });
    setInterval(() => {}, 1000);`;
  const [failed, drifting] = ["x", key].map((token) => parseTrace(chatOf([["log_in", { token }, "no"]])));
  const lines = [
    correctionLine(failed, [replace(failed, 0, "action", call("log_in", { token: key }))]),
    correctionLine(drifting, []),
  ];
  const { result, run, folder } = replayed(lines, ["--json"], {
    "env.mjs": env,
    "env.yaml": "module: env.mjs",
  });
  expect(JSON.parse(result.stdout).counts).toMatchObject({ replayed: 1, drifted: 1 });
  expect(run("export replayed --out data --verified").stdout).toContain("1 edited");
  const all = JSON.stringify([result, snapshot(join(folder, "replayed")), snapshot(join(folder, "data"))]);
  expect([all.includes("hello "), all.includes(key.slice(4, 14))]).toEqual([true, false]);
});

test("the editor opens the output, with each correction under its annotator's name, and only once", async () => {
  const { run, folder } = replayed();
  for (const known of [false, true]) {
    const { url, kill, output } = await startEditor(folder, ["replayed", "--store", "saves"]);
    expect([output.includes("annotator's name: a."), output.includes("For 3, the saves")]).toEqual([
      true,
      known,
    ]);
    expect(await listedTraces(url)).toHaveLength(3);
    await kill();
  }
  expect(readLines(folder, "saves/saves.jsonl")).toHaveLength(3);
  expect(run("export saves --out data --verified").stdout).toContain("2 edited");
});

test("what is on the deletion list is neither run nor written", () => {
  const files = { "config.yaml": "privacy: {delete: {traces: [broken-mug]}}" };
  const { result, folder } = replayed(REPAIRS, ["--config", "config.yaml", "--json"], files);
  expect(JSON.parse(result.stdout).counts).toMatchObject({ replayed: 2, not_run: 1 });
  expect(JSON.stringify(snapshot(join(folder, "replayed")))).not.toContain("arrived broken");
});

test("parts that go through it as a filter make the same export as the whole", () => {
  const { run, folder, write } = replayed();
  [REPAIRS.slice(0, 1), REPAIRS.slice(1)].forEach((part, at) => {
    const args = ["replay", "-", "--env", "env.yaml", "--out", "-", "--shard", `${at + 1}/2`];
    const { stdout, stderr } = tracemend(args, { cwd: folder, input: part.join("") });
    expect(stderr).toContain(`${part.length} replayed`);
    write({ [`shards/${at}.jsonl`]: stdout });
    if (at === 0) expect(run("export shards --out parts").stderr).toContain("1 is missing");
  });
  run("export shards --out parts");
  run("export replayed --out whole");
  expect(snapshot(join(folder, "parts"))).toEqual(snapshot(join(folder, "whole")));
});

test.each([
  ["mcp: {command: no-such-program}", 1, "env.yaml: the environment did not start"],
  ["mpc: {}", 2, 'no option "mpc"'],
])("with %j, earlier output stays as it was", (env, status, message) => {
  const { run, folder, write } = replayed();
  const before = snapshot(join(folder, "replayed"));
  write({ "env.yaml": env });
  expect(run("replay in.jsonl --env env.yaml --out replayed")).toMatchObject({
    status,
    stderr: expect.stringContaining(message),
  });
  expect(snapshot(join(folder, "replayed"))).toEqual(before);
});

/** Corrections that each add calls of these tools. */
const adding = (...lists) =>
  lists.map((names, at) => {
    const trace = parseTrace(chatOf([["count", {}, "0"]], { id: `t${at}` }));
    return correctionLine(
      trace,
      names.map((name) => insert(1, { action: call(name) })),
    );
  });

test("a crash costs only its own episode, whose correction is written as it was", () => {
  const { path } = faultyFile({ flags: ["--reset"], disposable: true });
  const { run, folder } = workspace({ "in.jsonl": adding(["crash"], ["add"]).join("") });
  writeFileSync(path, readFileSync(path, "utf8").replace('"LOG"', '"VERDICT":"{\\"reward\\":1}","LOG"'));
  const { status, stdout } = run("replay in.jsonl --out out --json --env", path);
  expect([status, JSON.parse(stdout).problems]).toMatchObject([1, [{ trace_id: "t0", code: "crashed" }]]);
  run("export out --out data");
  const [crashed, sound] = readJson(folder, "data/trajectory_corrections.json").records;
  expect(crashed).toMatchObject({ edits: [{ edited_text: '{"action":{"name":"crash","arguments":{}}}' }] });
  expect([crashed.replay.status, crashed.replay.verdict, sound.replay.verdict.passed]).toEqual([
    "infrastructure_error",
    undefined,
    true,
  ]);
});

test.each(["SIGKILL", "SIGINT"])(
  "after %s no server or copy is left, and the next run repeats no episode",
  async (signal) => {
    const file = faultyFile({
      disposable: true,
      copy: "fixture",
      concurrency: 1,
      env: { VERDICT: '{"reward":1}' },
    });
    mkdirSync(join(file.folder, "fixture"));
    const { run, folder, write } = workspace({ "in.jsonl": adding(["add"], ["stubborn", "hang"]).join("") });
    const child = spawn(process.execPath, [bin, "replay", "in.jsonl", "--out", "out", "--env", file.path], {
      cwd: folder,
    });
    await vi.waitFor(() => expect(file.logged("call")).toContain("hang"), 30_000);
    expect(file.logged("pid").filter(isRunning)).toHaveLength(2);
    child.kill(signal);
    expect(await once(child, "exit")).toEqual(signal === "SIGINT" ? [130, null] : [null, signal]);
    await vi.waitFor(
      () =>
        expect([
          ...file.logged("pid").filter(isRunning),
          ...file.logged("folder").filter(existsSync),
        ]).toEqual([]),
      10_000,
    );

    const journal = join(
      "out",
      readdirSync(join(folder, "out")).find((name) => name.includes("replay-")),
    );
    expect(statSync(join(folder, journal)).mode & 0o777).toBe(0o600);
    expect(run("export out --out data").stderr).toContain("holds no data file");
    expect(run(`export ${journal} --out data`).stderr).toContain("is no input");

    write({ "in.jsonl": adding(["add"], ["chatter"]).join("") });
    const summary = JSON.parse(run("replay in.jsonl --out out --json --env", file.path).stdout);
    expect(summary).toMatchObject({ resumed: 1, counts: { replayed: 2 }, repairs: { passed: 2 } });
    expect(file.logged("call").filter((name) => name === "add")).toHaveLength(1);
    expect(readdirSync(join(folder, "out"))).toEqual(["replayed.jsonl"]);
  },
);
