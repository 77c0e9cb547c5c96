import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { insertStep, makeProposal, parseTrace, proposalValue } from "@tracemend/core";
import { rejectionLine, savedTraceKey, saveLine } from "@tracemend/files";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  bin,
  readJson,
  readLines,
  root,
  scratch,
  snapshot,
  tracemend,
  workspace,
} from "../support/command.js";
import { dataFile, dataFolder } from "../support/data.js";
import { scriptedModel } from "../support/scripted-model.js";
import { call, correctionLine, shopFile, shopRun } from "../support/shop.js";
import { replace } from "../support/traces.js";

const REFUND = call("refund_item", { order_id: "A-1001", item: "mug" });
const mug = shopRun("broken-mug");
const again = shopRun("broken-mug", (run) => (run.id = "broken-mug#2"));
const lines = (...traces) => traces.map(({ source }) => `${source}\n`).join("");
const FILES = {
  "runs.jsonl": lines(mug, again, again, shopRun("cancel-lamp")),
  "fix.jsonl": correctionLine(mug, [replace(mug, 1, "action", REFUND)]),
  "env.yaml": `{module: ${JSON.stringify(shopFile("shop.js"))}, disposable: true}`,
};
const proposalsIn = (folder) =>
  readLines(folder, "p/proposals.jsonl").flatMap(({ reading }) => reading ?? []);

function suggested(flags = "--env env.yaml") {
  const space = workspace(FILES);
  const { status, stdout, stderr } = space.run(
    `suggest runs.jsonl --like fix.jsonl --out p --json ${flags}`.trim(),
  );
  expect(status, stderr).toBe(0);
  const exported = (words) => {
    const result = space.run(`export ${words} --out data`);
    const rows = (kind) => readLines(space.folder, `data/trajectory_${kind}.jsonl`);
    return { ...result, rows, manifest: readJson(space.folder, "data/manifest.json") };
  };
  return { ...space, summary: JSON.parse(stdout), proposal: proposalsIn(space.folder)[0], exported };
}

test("a person's fix is proposed for the other run, with its real result and verdict", () => {
  const { summary, proposal } = suggested();
  expect(summary).toMatchObject({
    counts: { read: 4, proposed: 1, nothing_found: 1, corrected: 1, repeat: 1 },
    proposals: { like: 1 },
    verdicts: { passed: 1 },
  });
  expect(proposal.edits.map(({ text: written, writer }) => [JSON.parse(written), writer])).toEqual([
    [REFUND, undefined],
    [expect.objectContaining({ refunded: "mug" }), "environment"],
  ]);
});

test("a correction that does not fit its trace is a problem, and does not count as mending it", () => {
  const stale = correctionLine(mug, [{ ...replace(mug, 1, "action", REFUND), original: "another call" }]);
  const { run } = workspace({ ...FILES, "fix.jsonl": stale });
  const { status, stdout } = run("suggest runs.jsonl --like fix.jsonl --out p --json");
  expect({ status, ...JSON.parse(stdout) }).toMatchObject({
    status: 1,
    counts: { corrected: 0 },
    problems: [{ file: "fix.jsonl", record: 1, trace_id: "broken-mug" }],
  });
});

describe("a proposal", () => {
  test("trains nothing by itself, even after a replay, nor with the flag if no verifier passed it", () => {
    const { exported, run } = suggested("");
    expect(exported("p --accept-verified").manifest.counts).toMatchObject({ annotations: 1, exported: 0 });
    expect(run("replay p --env env.yaml --out replayed").status).toBe(0);
    for (const flags of ["--verified", "--format contracts", "--format trl --learn-from-runs"]) {
      const { files } = exported(`replayed ${flags}`).manifest;
      expect(Object.values(files).filter(({ rows }) => rows > 0)).toEqual([]);
    }
    expect(exported("replayed --accept-verified").manifest.counts.exported).toBe(1);
  });

  test("that only the verifier passed stays a machine's in every row, record and report", () => {
    const { exported, run, folder, write } = suggested();
    const { rows, manifest } = exported("p --accept-verified --format trl");
    expect(rows("dpo")).toMatchObject([{ annotator: "like", proposed_by: "like", verdict: "passed" }]);
    expect(manifest.proposals).toMatchObject({ verified: 1, unchanged: 0 });
    expect(exported("p --accept-verified").rows("sft")).toMatchObject([{ proposed_by: "like" }]);
    run("card data");
    expect(readFileSync(join(folder, "data/README.md"), "utf8")).toMatch(/only a verifier passed.*1 of 1/);
    write({ "records.json": readFileSync(join(folder, "data/trajectory_corrections.json")) });
    expect(exported("records.json").manifest.counts.exported).toBe(0);

    const contracts = exported("p --accept-verified --format contracts");
    expect(contracts.rows("sft")[0].provenance).toMatchObject({
      person_wrote: [],
      proposal: { by: "like", wrote: ["action_1"], accepted: false },
    });
    expect(contracts.rows("dpo")).toMatchObject([{ proposed_by: "like", votes: [] }]);
    expect(run("check data").status).toBe(0);
  });

  test("is counted as accepted unchanged or with changes", () => {
    const { exported, run, folder, write, proposal } = suggested("");
    const value = proposalValue(proposal);
    const changed = { ...value, edits: [...value.edits, insertStep(1, { action: "One moment." })] };
    write({ "saves.jsonl": Buffer.concat([saveLine(again, "ann", value), saveLine(again, "bob", changed)]) });
    const { rows, manifest, stdout } = exported("saves.jsonl p --format trl");
    expect(manifest.proposals).toMatchObject({ unchanged: 1, changed: 1, verified: 0 });
    expect(stdout).toContain("Proposals: 1 accepted unchanged, 1 accepted with changes.");
    expect(rows("dpo")[0]).toMatchObject({ annotator: "ann", proposed_by: "like" });
    run("card data");
    expect(readFileSync(join(folder, "data/README.md"), "utf8")).toMatch(/accepted unchanged.*1 of 2/);
  });

  test("is still unchanged once a credential in it is replaced", () => {
    const key = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
    const edits = [insertStep(1, { action: `I use ${key}.` })];
    const proposal = makeProposal({ trace: mug, edits, source: "model", reason: key, model: "m" });
    const { run, folder } = workspace({ "saves.jsonl": saveLine(mug, "ann", proposalValue(proposal)) });
    run("export saves.jsonl --out data");
    expect(readJson(folder, "data/manifest.json").proposals).toMatchObject({ unchanged: 1, changed: 0 });
    expect(JSON.stringify(snapshot(join(folder, "data")))).not.toContain(key);
  });

  test("gives way to a person's decision, wherever that stands in the input", () => {
    const { exported, write, proposal } = suggested();
    const slot = { key: savedTraceKey(again), annotator: "ann" };
    write({
      "rejected.jsonl": rejectionLine(slot, { proposal: proposal.id, rejected: true }),
      "own.jsonl": correctionLine(again, [replace(again, 1, "action", REFUND)]),
    });
    const outcome = (file) => exported(`p ${file} --accept-verified`).manifest;
    expect(outcome("rejected.jsonl").counts_by_code.left_out).toEqual({
      proposal_rejected: 1,
      proposal_decided: 1,
    });
    expect(outcome("own.jsonl").counts_by_code.left_out).toEqual({ proposal_not_needed: 1 });
  });
});

describe("with a model", () => {
  const FIX = JSON.stringify({ step: 1, reason: "The mug broke.", call: REFUND });

  async function setUp(script, files = {}) {
    const endpoint = await scriptedModel(script);
    onTestFinished(endpoint.close);
    const space = workspace({ ...FILES, ...files });
    const start = (words, ...more) => {
      const line = `suggest ${words} --out p --json --model small --base-url ${endpoint.baseUrl} --concurrency 1`;
      return spawn(process.execPath, [bin, ...line.split(" "), ...more], { cwd: space.folder });
    };
    // The endpoint lives in this process, so the command must not block it.
    const suggest = async (...words) => {
      const child = start(...words);
      const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
      return { status, ...JSON.parse(stdout) };
    };
    return { ...endpoint, ...space, start, suggest };
  }

  test("a kill loses no reply that was paid for, and a bad answer is counted under its reason", async () => {
    let child;
    const { start, suggest, requests, folder } = await setUp((body, number) => {
      if (number === 1) child.kill("SIGKILL");
      return body.messages[1].content.includes("Please refund") ? FIX : "It went wrong.";
    });
    await once((child = start("runs.jsonl --env env.yaml")), "close");
    expect(readdirSync(join(folder, "p"))).not.toContain("proposals.jsonl");
    expect(await suggest("runs.jsonl --env env.yaml")).toMatchObject({
      status: 0,
      counts: { proposed: 2, nothing_found: 1 },
      model: { asked: 3, no_proposal: { not_json: 1 }, usage: { requests: 1, reused: 2 } },
      verdicts: { passed: 2 },
    });
    expect(requests).toHaveLength(3);
    expect(readdirSync(join(folder, "p"))).toEqual(["proposals.jsonl"]);
  });

  test("a run that passed is asked about only with a note, which may be a person's reason for a deletion", async () => {
    const passed = parseTrace({ ...again.source.toJSON(), success: true });
    const noted = JSON.parse(correctionLine(mug, [{ op: "delete", step: 1 }]));
    noted.edits[0].reason = "Refund the mug.";
    const files = { "passed.jsonl": lines(passed), "noted.jsonl": JSON.stringify(noted) };
    const { suggest, requests } = await setUp(() => FIX, files);
    expect((await suggest("passed.jsonl")).model.asked).toBe(0);
    expect((await suggest("passed.jsonl", "--note", "Not the kettle.")).proposals.model).toBe(1);
    expect((await suggest("noted.jsonl")).proposals.model).toBe(1);
    expect(requests.map(({ body }) => body.messages[0].content.split(": ").at(-1))).toEqual([
      "Not the kettle.",
      "Refund the mug.",
    ]);
  });

  test("an endpoint that refuses the key is asked once, and leaves earlier proposals alone", async () => {
    const { start, requests, run, folder } = await setUp(() => ({ status: 401 }));
    run("suggest runs.jsonl --like fix.jsonl --out p");
    const before = proposalsIn(folder);
    const [status] = await once(start("runs.jsonl"), "close");
    expect([status, requests.length, proposalsIn(folder)]).toEqual([1, 1, before]);
  });

  test("a request that fails is a problem, and the other traces get their proposals", async () => {
    const { suggest } = await setUp(({ messages }) =>
      messages[1].content.includes("cancel my") ? { status: 400 } : FIX,
    );
    expect(await suggest("runs.jsonl")).toMatchObject({
      status: 1,
      counts: { proposed: 2, problem: 1 },
      model: { no_proposal: { unavailable: 1 } },
    });
  });
});

test.each([
  ["runs.jsonl --note wrong", "Add --model and --base-url"],
  ["runs.jsonl --model small", "there is no default"],
  ["runs.jsonl --where id=none", "nothing in the input matches"],
  ["runs.jsonl --like missing.json", "missing.json"],
  ["p", "no trace to propose a correction for"],
])("suggest %s is refused, and changes nothing", (words, message) => {
  const { run, folder } = suggested("");
  const before = snapshot(join(folder, "p"));
  expect(run(`suggest ${words} --out p`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
  expect(snapshot(join(folder, "p"))).toEqual(before);
});

test("suggest makes no folder called -", () => {
  const { run, folder } = workspace(FILES);
  expect(run("suggest runs.jsonl --out -").status).toBe(2);
  expect(readdirSync(folder)).not.toContain("-");
});

test("the commands of docs/suggest.md that need no model run", () => {
  const { run } = workspace({ ...FILES, "corrections.json": FILES["fix.jsonl"] });
  const page = readFileSync(join(root, "docs/suggest.md"), "utf8");
  const commands = page.match(/(?<=^tracemend )(suggest|export)(?!.*--model).*/gm);
  expect(commands.map((line) => run(line).status)).toEqual([0, 0]);
});

test.skipIf(!dataFolder)(
  "real repairs are proposed for failed runs of their own tasks, and for no other",
  () => {
    const { folder } = workspace();
    const [runs, repairs, tools] = ["runs.json.gz", "repairs.json", "tools.json"].map((name) =>
      dataFile("repairs", name),
    );
    expect(
      tracemend(["suggest", runs, "--like", repairs, "--tools", tools, "--out", join(folder, "p")]).status,
    ).toBe(0);
    const ids = readLines(folder, "p/proposals.jsonl").flatMap(({ reading, trace }) =>
      reading?.origin.source === "like" ? trace.read_as.id : [],
    );
    expect(ids.sort()).toEqual(["13-3", "14-0", "14-3", "17-1", "28-0", "28-1", "28-3", "4-0", "7-3"]);
  },
);

test("a folder with no proposal stops tasks only if it is the whole input", () => {
  const cwd = scratch();
  const runs = shopFile("runs.jsonl");
  expect(tracemend(["suggest", runs, "--out", "none"], { cwd }).status).toBe(0);
  const tasks = (...inputs) => tracemend(["tasks", ...inputs, "--out", `tasks-${inputs.length}`], { cwd });
  expect(tasks("none").stderr).toContain("no proposal in it");
  expect(tasks(runs, "none").status).toBe(0);
  expect(tasks(runs, "--predictions", "none").status).toBe(0);
});
