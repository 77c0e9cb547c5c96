import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { readJson, readLines, scratch, tracemend } from "../support/command.js";
import { startLabelStudio } from "../support/label-studio.js";

let server, second, storage, listener;
const payloads: string[] = [];

beforeAll(async () => {
  storage = mkdtempSync(join(tmpdir(), "storage-"));
  vi.stubEnv("LABEL_STUDIO_LOCAL_FILES_SERVING_ENABLED", "true");
  vi.stubEnv("LABEL_STUDIO_LOCAL_FILES_DOCUMENT_ROOT", storage);
  // By default the server sends no webhook to loopback, which is where this test listens.
  vi.stubEnv("SSRF_PROTECTION_ENABLED", "false");
  server = await startLabelStudio();
  second = await server.addUser();
  listener = createServer(async (request, response) => {
    payloads.push(Buffer.concat(await request.toArray()).toString());
    response.end();
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");
});

afterAll(async () => {
  listener?.close();
  await server?.stop();
  rmSync(storage, { recursive: true, force: true });
  vi.unstubAllEnvs();
});

const result = (to, boxes) =>
  Object.entries(boxes).map(([name, value]) => ({
    id: name,
    from_name: name,
    to_name: to(name),
    ...(value === true || name === "rating"
      ? { type: "choices", value: { choices: [value === true ? "yes" : value] } }
      : { type: "textarea", value: { text: [value].flat() } }),
  }));

/** A project with a target storage and a webhook. `save` writes it to a folder in every shape. */
async function project(config, tasks, to) {
  const { id, taskIds } = await server.createProject(config, tasks, { maximum_annotations: 2 });
  const target = join(storage, `project-${id}`);
  mkdirSync(target);
  await server.api("POST", "/api/storages/export/localfiles", { project: id, path: target });
  await server.api("POST", "/api/webhooks", {
    project: id,
    url: `http://127.0.0.1:${listener.address().port}/`,
  });
  payloads.length = 0;
  const body = (boxes, more) => ({ result: result(to, boxes), lead_time: 2.5, ...more });
  return {
    id,
    taskIds,
    submit: (task, boxes, user = server.owner, more = {}) =>
      server.api("POST", `/api/tasks/${taskIds[task]}/annotations`, body(boxes, more), user),
    update: (annotation, boxes) => server.api("PATCH", `/api/annotations/${annotation.id}`, body(boxes, {})),
    async save(folder) {
      const shapes = { storage: target, webhook: join(folder, "webhook") };
      writeFileSync(shapes.webhook, payloads.join("\n"));
      for (const type of ["JSON", "JSON_MIN", "CSV", "TSV"]) {
        shapes[type] = join(folder, type);
        writeFileSync(shapes[type], await server.exportProject(id, type));
      }
      return shapes as Record<string, string>;
    },
  };
}

function exported(input, ...flags) {
  const out = join(scratch(), "out");
  const { status, stderr } = tracemend(["export", input, "--out", out, ...flags]);
  expect(status, stderr).toBeLessThan(2);
  const lines = (name) =>
    readLines(out, name)
      .map((row) => JSON.stringify(row))
      .sort();
  for (const name of readdirSync(out))
    expect(readFileSync(join(out, name), "utf8")).not.toContain("@example.com");
  const { records } = readJson(out, "trajectory_corrections.json");
  return {
    rows: {
      sft: lines("trajectory_sft.jsonl"),
      dpo: lines("trajectory_dpo.jsonl"),
      work: records.map((one) => JSON.stringify([one.trace_id, one.annotator, one.edits])).sort(),
    },
    records,
    counts: readJson(out, "manifest.json").counts,
    problems: readLines(out, "problems.jsonl"),
  };
}

function expectSameRows({ JSON: faithful, ...others }: Record<string, string>, ...flags) {
  const expected = exported(faithful!, ...flags);
  expect(expected.problems).toEqual([]);
  for (const [shape, input] of Object.entries(others)) {
    const { rows, problems } = exported(input, ...flags);
    expect({ shape, problems, rows }).toEqual({ shape, problems: [], rows: expected.rows });
  }
  return expected;
}

test("generated tasks give the same rows in every shape", async () => {
  const folder = scratch();
  const traces = ["a", "b", "c", "d"].map((id) => ({
    id,
    task: `Weather in ${id}, "today"?`,
    steps: [
      { thought: "Look it up.", action: `search(queyr='${id}')`, observation: "TypeError" },
      { thought: "Open\nit.", action: "open(0)", observation: "Sunny ☀" },
    ],
    final_answer: "Rainy.",
  }));
  writeFileSync(join(folder, "traces.json"), JSON.stringify(traces));
  tracemend(["tasks", join(folder, "traces.json"), "--out", folder, "--edit", "thought,action,final_answer"]);
  const to = (name) => (name === "boxes_shown" ? "task" : `step_${/\d+$/.exec(name)?.[0] ?? 2}`);
  const read = (name) => readFileSync(join(folder, name), "utf8");
  const { submit, update, save } = await project(read("labeling-config.xml"), read("tasks.json"), to);
  const page = (task, changes) => {
    const [first, last] = traces[task]!.steps;
    const boxes = {
      thought_0: first!.thought,
      action_0: first!.action,
      thought_1: last!.thought,
      action_1: last!.action,
    };
    const all = { ...boxes, final_answer: "Rainy.", boxes_shown: "thought action final_answer", ...changes };
    return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
  };

  const fix = { action_0: "search(query='a')", still_true_0: true };
  await submit(0, page(0, { ...fix, final_answer: 'Sunny, "warm";\tरवि 😀' }));
  await submit(0, page(0, fix), second);
  await update(await submit(1, page(1, { final_answer: "Wrong." })), page(1, { thought_1: undefined }));
  await submit(1, {}, second, { was_cancelled: true });
  await submit(2, page(2, { delete_0: true, final_answer: ["Rainy.", "Sunny."] }), second);
  await submit(2, page(2, {}));

  const shapes = await save(folder);
  const { counts } = expectSameRows(shapes);
  expect(counts).toEqual({
    annotations: 6,
    exported: 4,
    unedited: 1,
    left_out: { cancelled: 1 },
    problems: 0,
  });
  expect(expectSameRows(shapes, "--annotators", "latest").counts.exported).toBe(2);
  expect(exported(shapes.storage, "--annotators", "agreed").rows.dpo).toEqual(
    exported(shapes.JSON, "--annotators", "agreed").rows.dpo,
  );
  expect(exported(shapes.CSV, "--annotators", "agreed").counts.exported).toBe(1);
});

const OWN_CONFIG = `<View>
  <Text name="q" value="$question"/><Text name="a" value="$model_output"/>
  <TextArea name="better" toName="a"/><TextArea name="why" toName="a"/>
  <Choices name="rating" toName="a"><Choice value="good"/><Choice value="bad"/></Choices>
</View>`;
const OWN_TASKS = ["Peru", "Chile", "Mali", "Laos"].map((land) => ({
  question: `What is the capital of ${land}?`,
  model_output: "The capital is Paris.",
  batch: 7,
}));

test("a team's own project gives the same rows in every shape, with the mapping that check prints", async () => {
  const folder = scratch();
  const { submit, save } = await project(OWN_CONFIG, OWN_TASKS, () => "a");
  await submit(0, { better: "The capital is Cusco.", rating: "bad" });
  await submit(0, { better: "The capital is Lima.", why: "Wrong city", rating: "bad" });
  await submit(0, { rating: "good" }, second);
  await submit(1, { better: "The capital is\nSantiago." }, second);
  await submit(2, { better: "", rating: "good" });

  const shapes = await save(folder);
  const config = join(folder, "config.yaml");
  for (const input of Object.values(shapes)) {
    expect(tracemend(["export", input, "--out", join(folder, "none")]).status).toBe(2);
    writeFileSync(config, tracemend(["check", input]).stdout);
    const { counts, records } = exported(input, "--config", config);
    expect(counts, readFileSync(config, "utf8")).toMatchObject({ exported: 2, unedited: 2, problems: 0 });
    expect(records.flatMap(({ edits }) => edits)).toContainEqual(
      expect.objectContaining({ edited_text: "The capital is Lima.", reason: "Wrong city" }),
    );
  }
  writeFileSync(config, tracemend(["check", shapes.JSON]).stdout);
  expectSameRows(shapes, "--config", config);
});

test("a prediction counts only once a person submits it, and then its origin is recorded", async () => {
  const folder = scratch();
  const predictions = [
    { model_version: "fixer-1", result: result(() => "a", { better: "It is not Paris." }) },
  ];
  const tasks = OWN_TASKS.map((data) => ({ data, predictions }));
  const { id, taskIds, submit, save } = await project(OWN_CONFIG, tasks, () => "a");
  const [prediction] = await server.api("GET", `/api/predictions?task=${taskIds[0]}`);
  await submit(0, { better: "It is not Paris." }, second, { parent_prediction: prediction.id });
  await server.api("POST", `/api/dm/actions?id=predictions_to_annotations&project=${id}`, {
    selectedItems: { all: false, included: [taskIds[1]] },
  });
  const deleted = await submit(2, { better: "Taken back." });
  await server.api("DELETE", `/api/annotations/${deleted.id}`);

  const config = join(folder, "config.yaml");
  writeFileSync(
    config,
    "label_studio: {data: {task: question, final_answer: model_output}, controls: {better: final_answer}}",
  );
  const shapes = await save(folder);
  const { counts, records } = expectSameRows(
    { JSON: shapes.JSON!, webhook: shapes.webhook! },
    "--config",
    config,
  );
  expect(counts).toMatchObject({
    annotations: 2,
    exported: 1,
    left_out: { "prediction that nobody submitted": 1 },
  });
  expect(records[0].origin).toMatchObject({ prediction: String(prediction.id) });
  for (const shape of ["JSON_MIN", "CSV"]) {
    const { counts, problems } = exported(shapes[shape], "--config", config);
    expect(counts).toMatchObject({ exported: 1, problems: 1 });
    expect(problems[0].cause).toContain("copy of a prediction");
  }
});
