import { parseTrace } from "@tracemend/core";
import { describe, expect, it } from "vitest";
import {
  LEGACY_TOKEN,
  numberedTrace,
  onCall,
  startStub,
} from "../../../../test/support/label-studio-stub.js";
import { replace } from "../../../../test/support/traces.js";
import { fromLabelStudioTask } from "../read/from-task.js";
import { labelingConfig } from "../write/labeling-config.js";
import { connectLabelStudio } from "./connect.js";
import { pushTraces } from "./push-traces.js";

const IMPORT = "POST /projects/N/import";
const traces = Array.from({ length: 10 }, (_, number) => parseTrace(numberedTrace(number)));
const ids = traces.map(({ id }) => id);
const idsIn = (stub) => stub.tasks.map(({ data }) => data.trace_id);
const fix = (annotator, text, trace = traces[0]!) => ({
  trace,
  annotator,
  edits: [replace(trace, 0, "action", text)],
});

function push({ url }, given = traces, options = {}) {
  const server = connectLabelStudio({ url, token: LEGACY_TOKEN, retryDelayMs: 1 });
  return pushTraces(server, given, { project: "Traces", batchSize: 4, ...options });
}

it("sends the annotations and predictions that an import has dropped", async () => {
  const stub = await startStub();
  stub.fault = onCall(IMPORT, ({ body, answer }) => {
    for (const { data, meta } of body) stub.add({ data, meta });
    answer(201, { task_count: body.length, annotation_count: 0, prediction_count: 0 });
  });
  const work = { corrections: [fix("a", "x()")], predictions: [fix("model", "y()")] };
  expect((await push(stub, traces, work)).added).toEqual({ tasks: 10, annotations: 1, predictions: 1 });
  expect([stub.tasks[0].annotations.length, stub.tasks[0].predictions.length]).toEqual([1, 1]);
});

describe("no duplicates", () => {
  const faults = {
    "is lost on the way there": ({ drop }) => drop(),
    "loses its answer": ({ handle, drop }) => (handle(), drop()),
    "succeeds behind a 504": ({ handle, answer }) => (handle(), answer(504)),
    "is rate limited": ({ answer }) => answer(429),
  };
  const writes = ["POST /projects/", IMPORT, "POST /tasks/N/annotations/", "POST /predictions/"];
  for (const [name, fault] of Object.entries(faults)) {
    it.each(writes)(`when %s ${name}`, async (call) => {
      const stub = await startStub();
      stub.fault = onCall(call, fault);
      await push(stub);
      await push(stub, [], { corrections: [fix("a", "x()")], predictions: [fix("model", "y()")] });
      expect(idsIn(stub)).toEqual(ids);
      const counts = [stub.projects, stub.tasks[0].annotations, stub.tasks[0].predictions];
      expect(counts.map(({ length }) => length)).toEqual([1, 1, 1]);
      expect(stub.calls(call)).not.toEqual([]);
      expect(stub.calls("DELETE /tasks/N/")).toEqual([]);
    });
  }

  it.each(["POST /projects/", IMPORT])("when %s lands only after it was sent again", async (call) => {
    const stub = await startStub();
    stub.fault = (request) => {
      if (request.call !== call) return false;
      const [first, second] = stub.calls(call);
      if (request === second) first.handle();
      return request === first && request.drop();
    };
    await push(stub);
    expect(idsIn(stub)).toEqual(ids);
    expect(stub.projects).toHaveLength(1);
  });

  it("removes no copy that holds work, or that it did not make", async () => {
    const stub = await startStub();
    await push(stub);
    const [task] = stub.tasks;
    for (const own of [{ annotations: [{ result: [] }] }, { draft_exists: true }, { meta: {} }, {}])
      stub.add({ ...task, ...own });
    expect((await push(stub)).removed).toBe(1);
    expect(stub.tasks.slice(10).map(({ id }) => id)).toEqual([11, 12, 13]);
  });

  it("keeps different traces with one id apart, in whatever order they come", async () => {
    const stub = await startStub();
    const [a, b] = [1, 2].map((number) => parseTrace(numberedTrace(number, "same")));
    await push(stub, [a!]);
    expect(await push(stub, [b!])).toMatchObject({ added: { tasks: 1 }, renamed: 1 });
    expect((await push(stub, [b!, { ...a!, id: "same~0123abcd" }])).added.tasks).toBe(0);
    expect(idsIn(stub)).toEqual(["same", expect.stringMatching(/^same~\w{8}$/)]);
  });
});

describe("batches", () => {
  it("are bounded by count and by bytes", async () => {
    const [byCount, byBytes] = [await startStub(), await startStub()];
    await push(byCount);
    expect(byCount.calls(IMPORT).map(({ body }) => body.length)).toEqual([4, 4, 2]);
    await push(byBytes, traces, { batchSize: 100, batchBytes: 3000 });
    expect(Math.max(...byBytes.calls(IMPORT).map(({ bytes }) => bytes))).toBeLessThanOrEqual(3000);
    expect(idsIn(byBytes)).toEqual(ids);
  });

  it("shrink to a proxy's limit, and a task beyond it is a problem", async () => {
    const stub = await startStub();
    stub.fault = ({ call, bytes, answer }) => call === IMPORT && bytes > 3000 && answer(413, "<html>");
    const large = parseTrace({ ...numberedTrace(99), final_answer: "x".repeat(3000) });
    const { problems } = await push(stub, [traces[0]!, large, ...traces.slice(1)]);
    expect(problems).toMatchObject([{ traceId: "t99", cause: expect.stringContaining("too large") }]);
    expect(idsIn(stub)).toEqual(ids);
  });

  it("must be taken whole", async () => {
    const stub = await startStub();
    stub.fault = onCall(IMPORT, ({ answer }) => answer(201, { task_count: 3 }));
    await expect(push(stub)).rejects.toThrow("took 3 of 4 tasks");
  });

  it("wait for a queued import, and report one that fails", async () => {
    const stub = await startStub({ queued: true });
    await push(stub, traces.slice(0, 5));
    expect(idsIn(stub)).toEqual(ids.slice(0, 5));
    stub.fault = onCall("GET /projects/N/imports/N/", ({ answer }) =>
      answer(200, { status: "failed", error: "Full." }),
    );
    await expect(push(stub)).rejects.toThrow("the import failed: Full.");
  });
});

describe("corrections", () => {
  it("keep their annotators, none of whom passes for a user or shows an address", async () => {
    const stub = await startStub();
    await push(stub, [], {
      corrections: ["first", "1", "second@example.com"].map((name, at) => fix(name, `f(${at})`)),
    });
    const annotations = stub.tasks[0].annotations.map((one, id) => ({ ...one, id, completed_by: 1 }));
    expect(fromLabelStudioTask({ ...stub.tasks[0], annotations })).toMatchObject([
      { annotator: "first", edits: [{ text: "f(0)" }], notes: [] },
      { annotator: "imported-1", edits: [{ text: "f(1)" }] },
      { annotator: expect.stringMatching(/^user-\w+$/), edits: [{ text: "f(2)" }] },
    ]);
  });

  it("are known again in another order and layout, but not after a change", async () => {
    const stub = await startStub();
    const trace = parseTrace({ task: "q", steps: [{ thought: "a", action: { n: 1 } }] });
    const thought = replace(trace, 0, "thought", "b");
    const action = (text) => replace(trace, 0, "action", text);
    const added = async (...edits) =>
      (await push(stub, [], { corrections: [{ trace, annotator: "a", edits }] })).added.annotations;
    expect(await added(thought, action('{"n":2}'))).toBe(1);
    expect(await added(action('{ "n": 2 }'), thought)).toBe(0);
    expect(await added(thought, action('{"n":3}'))).toBe(1);
  });

  it("go on a task of their own if they are errors made on purpose, and only once", async () => {
    const stub = await startStub();
    const corrections = [fix("a", "x()"), { ...fix("a", "x()"), intent: "corrupt" }];
    const first = await push(stub, [], { corrections });
    expect([first.problems, first.renamed, first.added]).toEqual([
      [],
      0,
      { tasks: 2, annotations: 2, predictions: 0 },
    ]);
    expect((await push(stub, [], { corrections })).added).toEqual({
      tasks: 0,
      annotations: 0,
      predictions: 0,
    });
  });

  it("are not sent if they do not fit the trace, or the boxes of its task", async () => {
    const stub = await startStub();
    await push(stub);
    const misfit = { ...fix("a", "x()"), trace: traces[1] };
    const page = { editableFields: ["thought", "action"] };
    const { problems } = await push(stub, [], { page, corrections: [misfit, fix("a", "x()")] });
    expect(problems).toMatchObject([
      { traceId: "t1" },
      { task: "1", cause: expect.stringContaining("other boxes") },
    ]);
    expect(stub.tasks.flatMap(({ annotations }) => annotations)).toEqual([]);
  });
});

describe("an existing project", () => {
  const config = labelingConfig();
  it.each([
    ["another config", '<View><Text name="t" value="$task"/></View>', {}],
    ["no config", "", {}],
    ["a box that was removed", config.replace(/<TextArea name="action_\{\{idx\}\}".*/, ""), {}],
    [
      "a box that is not filled",
      config.replace(/(<TextArea name="action_\{\{idx\}\}".*) value="[^"]*"/, "$1"),
      {},
    ],
    ["boxes under a condition", config.replace('className="tm-card"', 'visibleWhen="choice-selected"'), {}],
    ["no box for a field", config, { editableFields: ["plan"] }],
    ["a light page", labelingConfig({ light: true }), {}],
    ["a full page for light tasks", config, { light: true }],
  ])("is refused with %s", async (_, label_config, page) => {
    const stub = await startStub();
    stub.projects.push({ id: 1, label_config });
    await expect(push(stub, traces, { project: 1, page })).rejects.toThrow("would not show these boxes");
    expect(stub.tasks).toEqual([]);
  });

  it("may have controls of its own", async () => {
    const stub = await startStub();
    const label_config = config.replace("<Style>", '<Rating name="stars" toName="task"/><Style>');
    stub.projects.push({ id: 1, label_config });
    expect((await push(stub, traces, { project: 1 })).added.tasks).toBe(10);
  });

  it("is not guessed among several with one title", async () => {
    const stub = await startStub();
    stub.projects.push({ id: 1, title: "Traces" }, { id: 2, title: "Traces" }, { id: 3, title: "Traces 2" });
    await expect(push(stub)).rejects.toThrow("projects 1, 2 all have the title");
  });
});

it("says what to do when the server validates predictions", async () => {
  const stub = await startStub();
  const said = "Task 0, prediction 0: Region 1: 'from_name' 'action_0' not found in configuration";
  stub.fault = onCall(IMPORT, ({ answer }) => answer(400, { validation_errors: { predictions: [said] } }));
  await expect(push(stub, traces, { predictions: [fix("critic", "a()")] })).rejects.toThrow("--light");
});
