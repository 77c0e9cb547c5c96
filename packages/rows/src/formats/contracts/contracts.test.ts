import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Validator } from "@cfworker/json-schema";
import { Json, NOBODY, parseTrace, readContractRow, readRecords, readTraces } from "@tracemend/core";
import { expect, test } from "vitest";
import { rawLines, readJson, readLines, root } from "../../../../../test/support/command.js";
import {
  answer,
  calls,
  correction,
  cut,
  exported,
  insert,
  readBack,
  remove,
  result,
  says,
  set,
  user,
} from "../../../../../test/support/corrections.js";

const KINDS = ["sft", "dpo", "steps", "environment"];
const linesOf = (outDir, kind) => rawLines(outDir, `trajectory_${kind}.jsonl`);
const bare = (record) => ({ trace: parseTrace(record), annotator: NOBODY, edits: [] });

/** Every row of every test is also held against its published schema. */
async function contracts(readings, options) {
  const { outDir, manifest } = await exported(readings, { format: "contracts", ...options });
  const rows = Object.fromEntries(KINDS.map((kind) => [kind, readLines(outDir, `trajectory_${kind}.jsonl`)]));
  for (const row of Object.values(rows).flat())
    expect(
      new Validator(readJson(root, "schemas", `${row.contract}.json`), "2020-12").validate(row).errors,
    ).toEqual([]);
  for (const kind of KINDS)
    expect(readBack(outDir, kind).filter(({ kind }) => kind === "problem")).toEqual([]);
  return { outDir, manifest, ...rows };
}

const step = (name) => ({ thought: `Try ${name}.`, action: `${name}()`, observation: `${name} ran` });
const run = { id: "t", task: "Go.", steps: [step("a"), step("b")], final_answer: "Done." };
const scored = { ...run, ending: "terminated", reward: 1, success: true, model: "m", licence: "MIT" };
const actions = ({ steps }) => steps.map(({ action }) => action.at(-1).value);

test("what a record does not say is null", async () => {
  const { environment, sft, dpo } = await contracts(bare(run));
  const stated = Object.keys(environment[0]).filter((key) => environment[0][key] !== null);
  expect(stated).toEqual([
    "contract",
    "version",
    "trace_id",
    "variant",
    "task",
    "turn_style",
    "prompt",
    "steps",
    "final_answer",
  ]);
  expect(environment[0].steps[0].observation[0]).toMatchObject({ raw_status: null, result: null });
  expect([sft, dpo]).toEqual([[], []]);
});

test.each([
  [{ ending: "terminated", reward: 8 }, [2, 4, 8]],
  [{ ending: "terminated", step_rewards: [1, 2] }, [2, 2]],
  [{ ending: "truncated", step_rewards: [1, 2], bootstrap_value: 4 }, [3, 4]],
  [{ ending: "truncated", reward: 8 }, undefined],
  [{ reward: 8 }, undefined],
  [{ ending: "terminated", step_rewards: [1, null] }, undefined],
  [{ ending: "terminated", step_rewards: [0, 0], reward: 1 }, undefined],
  [{ ending: "infrastructure_error", reward: 0, bootstrap_value: 4 }, undefined],
])("the returns of %j", async (stated, values) => {
  const { environment } = await contracts(bare({ ...run, ...stated }), { gamma: 0.5 });
  expect(environment[0].returns?.values).toEqual(values);
});

test("a run cut at a stale observation is truncated and inherits no reward; the recorded one is written once", async () => {
  const edited = correction(scored, [set(0, "action", "c()")]);
  const { environment, dpo } = await contracts([edited, { ...edited, annotator: "8" }]);
  expect(
    environment.map(({ variant, ending, reward, success, steps }) => [
      variant,
      ending,
      reward,
      success,
      steps.length,
    ]),
  ).toEqual([
    ["recorded", "terminated", 1, true, 2],
    ["corrected", "truncated", null, null, 1],
    ["corrected", "truncated", null, null, 1],
  ]);
  expect([dpo[0].chosen.reward, dpo[0].rejected.reward, dpo[0].chosen.steps[0].observation]).toEqual([
    null,
    null,
    [],
  ]);
});

test.each([
  [answer("Other."), "terminated"],
  [cut(0), "truncated"],
  [answer(""), null],
])("a corrected run's ending, case %#", async (edit, ending) => {
  expect((await contracts(correction(scored, [edit]))).environment[1]).toMatchObject({
    ending,
    reward: null,
    returns: null,
  });
});

test("a demonstration says who wrote what, and keeps a barred step out of the loss", async () => {
  const labels = { steps: [{ step: 0, permitted: false, errorType: "unsafe" }], outcome: "failure" };
  const edits = [set(0, "thought", "Hm."), set(1, "action", "c()"), set(1, "observation", "c ran")];
  const { sft, steps, outDir } = await contracts({
    ...correction(scored, edits),
    labels,
    kept: [{ step: null }],
  });
  expect(sft[0].provenance).toMatchObject({
    person_wrote: ["thought_0", "action_1", "observation_1"],
    model_wrote: ["action_0", "thought_1", "final_answer"],
    source: { format: "plain", policy_version: "m" },
    licence: "MIT",
  });
  expect(sft[0].response.steps.map(({ learn }) => learn)).toEqual([false, true]);
  expect(steps[0].step_labels.map(({ permitted, valid }) => [permitted, valid])).toEqual([
    [false, null],
    [null, null],
    [null, null],
  ]);
  expect(actions(steps[0])).toEqual(["a()", "b()"]);
  expect(readBack(outDir, "steps")[0].labels).toEqual(labels);
  const again = await exported(readBack(outDir, "sft"), { format: "openai", sft: "trace" });
  expect(again.sft[0].messages.flatMap(({ weight }) => weight ?? [])).toEqual([0, 1, 1]);
});

test("an error put in on purpose is the rejected side and no demonstration", async () => {
  const edit = (trace) => ({ ...set(1, "action", "wrong()")(trace), criterion: "safety", confidence: 0.5 });
  const { sft, dpo, environment } = await contracts({ ...correction(scored, [edit]), intent: "corrupt" });
  expect([sft.length, environment.length, actions(dpo[0].chosen), actions(dpo[0].rejected)]).toEqual([
    0,
    1,
    ["a()", "b()"],
    ["a()", "wrong()"],
  ]);
  expect(dpo[0]).toMatchObject({
    criterion: "safety",
    negative: { source: "corruption" },
    votes: [{ confidence: 0.5 }],
  });
});

test("a crashed run that a person finished is not a negative", async () => {
  const { sft, dpo } = await contracts(
    correction({ task: "Go.", steps: [step("a")], ending: "infrastructure_error" }, [answer("Done.")]),
  );
  expect([sft.length, dpo.length]).toEqual([1, 0]);
});

test("nor is it one in the default format", async () => {
  const { sft, dpo } = await exported(
    correction({ task: "Go.", steps: [step("a")], ending: "infrastructure_error" }, [answer("Done.")]),
  );
  expect([sft.length, dpo.length]).toEqual([1, 0]);
});

test("values keep their bytes, also when a row is read back and written again", async () => {
  const record =
    '{"task":"Go.","reward":1.0,"initial_state":{"2":1e3,"1":0},"steps":[{"action":{"tool":"f","args":{"id":9007199254740993}},"observation":"x","exit_code":2}]}';
  const { outDir } = await contracts(bare(record));
  const [line] = linesOf(outDir, "environment");
  for (const text of [
    '"reward":1.0',
    '{"2":1e3,"1":0}',
    "9007199254740993",
    '"raw_status":2,"result":"error"',
  ])
    expect(line).toContain(text);
  expect(linesOf((await contracts(readBack(outDir, "environment"))).outDir, "environment")).toEqual([line]);
});

const fixtures = join(root, "packages/core/src/formats/fixtures");
const chat = {
  messages: [user("Go."), calls([["f", { x: 1 }]]), result("ok"), says("More?"), user("No."), says("Bye.")],
};
const cases = [
  ["a replaced action", correction(run, [set(1, "action", "c()")])],
  ["a deleted step", { ...correction(run, [remove(0)]), kept: [{ step: 1, rest: true }] }],
  ["an inserted step", correction(run, [insert(1, step("c"))])],
  [
    "a trace without observations",
    correction({ task: "Go.", steps: ["a()", "b()"] }, [set(1, "action", "c()")]),
  ],
  ["a chat's answer", correction(chat, [answer("Goodbye.")])],
];
for (const name of readdirSync(fixtures).filter((file) => !file.endsWith(".txt"))) {
  const { value } = await readTraces(readRecords([readFileSync(join(fixtures, name))])).next();
  const { trace } = value;
  const at = trace.steps.findLastIndex((own) => own.field("action")?.encoding === "text");
  if (at >= 0) cases.push([name, { trace, annotator: "7", edits: [set(at, "action", "Other.")(trace)] }]);
}

test.each(cases)("rows read back give the trainer the same rows: %s", async (_, edited) => {
  const { outDir } = await contracts(edited);
  const learned = (rows) =>
    rows.map(({ prompt, completion, chosen, rejected, tools }) => ({
      prompt,
      completion,
      chosen,
      rejected,
      tools,
    }));
  for (const kind of ["sft", "dpo"]) {
    const both = (format) =>
      Promise.all(
        [edited, readBack(outDir, kind)].map(async (input) => (await exported(input, { format }))[kind]),
      );
    const [[trl, trlAgain], [openAi, openAiAgain]] = [await both("trl"), await both("openai")];
    expect(learned(trlAgain)).toEqual(learned(trl));
    expect(openAiAgain).toEqual(openAi);
    // Of these formats only OpenAI's holds an image, and not in a pair.
    if (kind === "sft") expect(openAi).toHaveLength(1);
  }
});

test.each([
  [
    "sft",
    (row) => (row.response.steps[0].action[0].author = "environment"),
    "response.steps.0.action.0.author",
  ],
  ["sft", (row) => delete row.prompt[0].value, "prompt.0.value"],
  ["sft", (row) => (row.response.steps[0].lern = false), "response.steps.0.lern"],
  ["sft", (row) => (row.version = 2), "version"],
  ["dpo", (row) => (row.criterion = ["style", "safety"]), "criterion"],
  ["dpo", (row) => (row.votes[0].choice = "rejected"), "votes"],
  ["dpo", (row) => (row.rejected.ending = "infrastructure_error"), "rejected.ending"],
  ["environment", (row) => (row.ending = "truncated"), "returns"],
  ["environment", (row) => (row.contract = "environment"), "contract"],
])("a faulty %s row names its field, case %#", async (kind, spoil, field) => {
  const [row] = (await contracts(correction(scored, [answer("Other.")])))[kind];
  spoil(row);
  expect(readContractRow(Json.from(row), { record: 3 }).problem).toMatchObject({ record: 3, field });
});

test("a pair of runs that a model wrote on still says so when its row is read back", async () => {
  const [a, b] = ["Done.", "Gave up."].map((text) => parseTrace({ ...run, final_answer: text }));
  const negative = { source: "verifier", continuedBy: "small" };
  const { outDir } = await contracts([
    { kind: "comparison", a, b, criterion: "overall", votes: [], negative },
  ]);
  const { dpo } = await exported(readBack(outDir, "dpo"), { format: "trl" });
  expect(dpo).toMatchObject([{ continued_by: "small", history: "corrected" }]);
});
