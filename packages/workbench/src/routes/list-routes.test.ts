import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  conditionText,
  matchesFilter,
  parseFilter,
  parseTrace,
  traceFacts,
  workFacts,
} from "@tracemend/core";
import { savedTraceKey } from "@tracemend/files";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scratch } from "../../../../test/support/command.js";

import { openWorkbench } from "../open-workbench.js";
import { EditInput } from "../trace-index/edit-input.js";
import { listRoutes } from "./list-routes.js";

const call = (name, observation = "done") => ({ action: { name, arguments: {} }, observation });

function project(records) {
  const folder = scratch();
  const file = join(folder, "runs.jsonl");
  writeFileSync(file, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  const open = async (where?: string, shown = {}) => {
    const input = await EditInput.open([file], {}, new URL(import.meta.url));
    const options = { title: "runs.jsonl", path: file, store: join(folder, "edits"), annotator: "A", where };
    const { site, read } = await openWorkbench(input, options);
    const routes = listRoutes({ ...site, options: shown });
    const ask = async (path, body?) => {
      const init = body && { method: "POST", body: JSON.stringify({ annotator: "A", ...body }) };
      const response = await routes.request(path, init);
      return response.ok ? response.json() : response.text();
    };
    const ids = async (view) => (await ask("/list", { limit: 1000, ...view })).rows.map(({ id }) => id);
    return { ...site, ...(await read), ask, ids };
  };
  return { file, open, traces: records.map((record) => parseTrace(JSON.stringify(record))) };
}

describe("the index finds what matchesFilter finds", () => {
  // prettier-ignore
  const pieces = ["order", "Orders", "or", "o", "AND", "near", "NOT", "#W_12", "w1", "é", "e\u0301", "İstanbul", "ß", "ΣΟΦΟΣ", "统计文件", "文", "𝒜𝒷𝒸𝒹", "😀", "\0", "\ud800", "'", '"', "*", "^", "a:b", "(x)", "%", "0.5", "x".repeat(300)];
  const piece = fc.constantFrom(...pieces);
  const text = fc
    .array(fc.tuple(piece, fc.constantFrom(" ", " ", "", "\n", "-")), { minLength: 1, maxLength: 6 })
    .map((parts) => parts.flat().join(""));
  const record = fc.record(
    {
      task: text.map((words) => `Do ${words}`),
      steps: fc.array(
        fc
          .tuple(fc.constantFrom("get", "Refund", "ls"), fc.oneof(text, fc.constant("Error: no")))
          .map((made) => call(...made)),
        { minLength: 1, maxLength: 4 },
      ),
      task_id: fc.oneof(fc.nat(3), piece),
      success: fc.boolean(),
      reward: fc.constantFrom(0, 0.5, 1, -1),
      model: piece,
    },
    { requiredKeys: ["task", "steps"] },
  );
  const quoted = (words) => `"${words.replaceAll('"', '""')}"`;
  const { filter } = fc.letrec((tie) => ({
    filter: fc.oneof(
      { maxDepth: 3, depthSize: "small" },
      fc
        .tuple(
          piece,
          fc.constantFrom("", " "),
          fc.option(piece, { nil: "", freq: 2 }),
          fc.integer({ min: 1, max: 12 }),
        )
        .map(([a, between, b, length]) => quoted((a + between + b).slice(0, length))),
      fc
        .tuple(fc.constantFrom("task", "model", "id"), piece)
        .map(([key, value]) => conditionText(key, value)),
      fc.constantFrom(
        ...[
          "outcome=failure",
          "outcome!=unknown",
          "reward<0.5",
          "reward=*",
          "reward>=0",
          "steps>2",
          "steps=1,3",
          "tool=refund",
          "tool!=get",
          "failed_call=*",
          "failed_call~e",
          "model~o",
          "model=*",
          "id~1",
          "file=runs.jsonl",
          "ending=*",
        ],
        ...[
          "status=todo",
          "status=edited",
          "status=labelled,unedited",
          "label=partial",
          "label=*",
          "annotator=a",
        ],
      ),
      tie("filter").map((inner) => `not (${inner})`),
      fc
        .tuple(tie("filter"), fc.constantFrom("and", "or"), tie("filter"))
        .map((parts) => `(${parts.join(" ")})`),
    ),
  }));

  test("when it is new, and when it is opened again", async () => {
    const { file, open, traces } = project(
      fc.sample(record, 120).map((made, number) => ({ id: `t${number}`, ...made })),
    );
    const first = await open();
    const values = [
      { edits: [] },
      { edits: [{ op: "delete", step: 0 }] },
      { edits: [], labels: { steps: [], outcome: "partial" } },
    ];
    for (const [number, value] of values.entries())
      await first.store.save(traces[number], "A", { revision: 0, value: { ...value, confirmed: [] } });
    const second = await open();
    let telling = 0;
    await fc.assert(
      fc.asyncProperty(filter, async (text) => {
        const { filterError, rows } = await first.ask("/list", { filter: text, limit: 1000 });
        if (filterError) return void expect(() => parseFilter(text)).toThrow(filterError.message);
        const work = (number) => workFacts(values[number] && { annotator: "A", ...values[number] });
        const expected = traces
          .filter((trace, number) => matchesFilter(parseFilter(text), trace, { file, work: work(number) }))
          .map(({ id }) => id);
        expect([rows.map(({ id }) => id), await second.ids({ filter: text })]).toEqual([expected, expected]);
        if (expected.length > 0 && expected.length < traces.length) telling++;
      }),
    );
    expect(telling).toBeGreaterThan(100);
    for (const trace of traces)
      expect(traceFacts(second.traces.get(savedTraceKey(trace)))).toEqual(traceFacts(trace));
  });
});

const RUNS = [
  {
    id: "run-10",
    task_id: "x",
    task: "Refund the kettle.",
    success: false,
    reward: 0,
    steps: [call("get"), call("refund", "Error: no")],
  },
  {
    id: "run-2",
    task_id: "x",
    task: "Refund the kettle.",
    success: true,
    reward: 1,
    steps: [call("refund")],
  },
  { id: "run-3", task_id: "y", task: "Count the lines.", success: false, reward: 0, steps: [call("get")] },
  { id: "run-4", task_id: "z", task: "Say hello.", steps: ["echo hello"] },
];
const NO_EDITS = { revision: 0, value: { edits: [], confirmed: [] } };

test.each([
  [{}, "10 2 3 4"],
  [{ descending: true }, "4 3 2 10"],
  [{ sort: "id" }, "2 3 4 10"],
  [{ sort: "reward" }, "10 3 2 4"],
  [{ sort: "reward", descending: true }, "2 10 3 4"],
  [{ sort: "tool", descending: true }, "10 2 3 4"],
  [{ sort: "steps", offset: 2, limit: 5 }, "4 10"],
])("the list of %j is %s", async (view, numbers) => {
  const { ids } = await project(RUNS).open();
  expect((await ids(view)).join(" ").replaceAll("run-", "")).toBe(numbers);
});

test("a page has the facts and the progress of its rows, and a bad filter its place", async () => {
  const { open, traces } = project(RUNS);
  const { ask, store, drafts } = await open();
  await store.save(traces[0], "B", {
    revision: 0,
    value: { edits: [], confirmed: [], labels: { steps: [], outcome: "partial" } },
  });
  await store.save(traces[0], "A", NO_EDITS);
  await store.save(traces[1], "A", {
    revision: 0,
    value: { edits: [{ op: "delete", step: 0 }], confirmed: [] },
  });
  await store.withdraw({ key: savedTraceKey(traces[1]), annotator: "A" }, 1, "withdrawn");
  await drafts.add({ key: savedTraceKey(traces[2]), annotator: "A" }, [{ version: { a: 1 }, ...NO_EDITS }]);
  const page = await ask("/list", {});
  expect(page.rows.map(({ facts }) => facts.status)).toEqual(["unedited", "withdrawn", "draft", "todo"]);
  expect(page.rows[0]).toMatchObject({
    task: "Refund the kettle.",
    savedStatus: "unedited",
    facts: { task: "x", failed_call: ["refund"], label: ["partial"], annotator: ["A", "B"] },
  });
  expect(page).toMatchObject({
    total: 4,
    counts: { traces: 4, submitted: 1, drafted: 1, unsubmitted: 2 },
    indexing: { done: true },
  });
  expect(page.keys).toEqual(expect.arrayContaining(["outcome", "label"]));
  expect(page.keys).not.toContain("model");
  expect((await ask("/list", { annotator: "B", filter: "status=todo" })).total).toBe(3);
  expect(await ask("/list", { filter: "steps>1 outcme=x" })).toMatchObject({ filterError: { position: 8 } });
});

test("a group's pass rate is that of all its runs, also among the failed ones", async () => {
  const { ask } = await project(RUNS).open();
  expect(await ask("/groups", { by: "task", filter: "outcome=failure", order: "pass_rate" })).toMatchObject({
    total: 2,
    groups: [
      { value: "y", count: 1, passed: 0, failed: 1, title: "Count the lines." },
      { value: "x", count: 1, passed: 1, failed: 1, title: "Refund the kettle." },
    ],
  });
  const { groups } = await ask("/groups", { by: "tool", order: "value" });
  expect(groups.map(({ value, count }) => `${value} ${count}`)).toEqual(["get 2", "refund 2", "null 1"]);
  expect(await ask("/values", { key: "tool", containing: "REF" })).toEqual([{ value: "refund", count: 2 }]);
});

test("a trace that has left the view still has its neighbours", async () => {
  const { open, traces } = project(RUNS);
  const { ask, store } = await open();
  const view = { key: savedTraceKey(traces[2]), filter: "status=todo", sort: "id" };
  const around = { row: { id: "run-3" }, previous: { id: "run-2" }, next: { id: "run-4" } };
  expect(await ask("/position", view)).toMatchObject({ ...around, index: 1, total: 4 });
  await store.save(traces[2], "A", NO_EDITS);
  const after = await ask("/position", view);
  expect([after, after.index]).toMatchObject([{ ...around, total: 3 }, undefined]);
});

test("--where narrows the list and the summary, but not the passing runs", async () => {
  const { open, traces } = project(RUNS);
  const { ask, ids, totals, traces: served } = await open("outcome=failure");
  expect([await ids({}), await ids({ filter: "kettle" })]).toEqual([["run-10", "run-3"], ["run-10"]]);
  expect([Object.values(totals.formats), totals.filtered]).toEqual([[2], 2]);
  const passing = (trace) => ask(`/passing?${new URLSearchParams({ key: savedTraceKey(trace) })}`);
  expect(await passing(traces[0])).toMatchObject([{ id: "run-2", source: JSON.stringify(RUNS[1]) }]);
  expect([await passing(traces[1]), await passing(traces[2])]).toEqual([[], []]);
  const matching = [];
  for await (const { trace } of served.matching(parseFilter("tool=refund"))) matching.push(trace.id);
  expect(matching).toEqual(["run-10"]);
  await expect(open("tool=none")).rejects.toThrow("nothing in the input matches --where tool=none");
});

test("saves that another program has reordered are never taken for one another", async () => {
  const { open, traces } = project(RUNS);
  const { store } = await open();
  const labelled = (outcome) => ({ edits: [], confirmed: [], labels: { steps: [], outcome } });
  await store.save(traces[0], "A", { revision: 0, value: labelled("success") });
  await store.save(traces[0], "B", { revision: 0, value: labelled("failure") });
  const [one, two] = readFileSync(store.path, "utf8").split(/(?<=\n)/);
  writeFileSync(store.path, two + one);
  const ofA = async (saves) =>
    (await saves.current())({ key: savedTraceKey(traces[0]), annotator: "A" }).value;
  await expect(ofA(store)).rejects.toThrow("was changed by another program");
  expect(await ofA(store)).toEqual(labelled("success"));
});

test("where people work blind, no view can be made of the score, but --where still can", async () => {
  const runs = [true, false].map((success) => ({ id: `${success}`, task: "Do it.", steps: ["ls"], success }));
  const { open, traces } = project(runs);
  const { ask, ids } = await open("outcome=failure", { askOutcome: true });
  expect(await ids({})).toEqual(["false"]);
  expect((await ask("/list", {})).keys).not.toContain("outcome");
  expect(await ask(`/passing?key=${savedTraceKey(traces[1])}`)).toEqual([]);
  for (const [path, body] of [
    ["/list", { filter: "steps>0 (id=a or -outcome=failure)" }],
    ["/list", { sort: "reward" }],
    ["/position", { key: "", filter: "verdict=passed" }],
    ["/groups", { by: "ending" }],
    ["/groups", { by: "task", order: "pass_rate" }],
    ["/values", { key: "outcome" }],
  ])
    expect(await ask(path, body)).toContain("This project hides");
});
