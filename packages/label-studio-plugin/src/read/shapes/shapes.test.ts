import { Json } from "@tracemend/core";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { annotation, weather } from "../../../../../test/support/annotations.js";
import { labelStudioMapping } from "../mapping/mapping.js";
import { LabelStudioReader } from "../reader.js";
import { tableSeparator } from "./table.js";

const unanswered = { id: weather.id, task: weather.task, steps: weather.steps };
const bookkeeping = { annotator: 1, annotation_id: 5, updated_at: "2026-01-01T00:00:00Z", lead_time: 2 };
const read = (record, options = {}) => new LabelStudioReader(options).read(Json.from(record));
const min = (row, options = {}) => read({ ...row, ...bookkeeping, ...row }, options)[0];

function csv(rows, separator = ",") {
  const cell = (value) =>
    `"${(typeof value === "string" ? value : JSON.stringify(value)).replaceAll('"', '""')}"`;
  const full = rows.map((row) => ({ ...bookkeeping, ...row }));
  return [Object.keys(full[0]), ...full.map(Object.values)]
    .map((row) => row.map(cell).join(separator))
    .join("\n");
}

async function table(text, options = {}, size = 7) {
  const bytes = Buffer.from(text);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
  }
  const readings = [];
  for await (const one of new LabelStudioReader(options).readTable(chunks(), tableSeparator(bytes)))
    readings.push(one);
  return readings;
}
const row = async (cells, options = {}) => (await table(csv([cells]), options))[0];

describe("JSON_MIN", () => {
  test("texts, several entries and checkboxes are read, and the lost id is counted", () => {
    const boxes = { thought_0: { text: ["Look it up.", "Search."] }, thought_1: "", delete_1: "yes" };
    expect(min({ ...unanswered, id: 12, ...boxes })).toMatchObject({
      trace: { id: "task-12" },
      edits: [{ text: "Search." }, { text: "" }, { op: "delete" }],
      notes: [expect.stringContaining("task-N")],
    });
  });

  test("a final answer that a box may have overwritten is a problem, unless there is no such box", () => {
    const record = { ...weather, thought_0: "Search." };
    expect(min(record).problem).toMatchObject({
      field: "final_answer",
      remedy: expect.stringContaining("as JSON"),
    });
    const mapping = labelStudioMapping({ controls: { final_answer: "ignore" } });
    expect(min(record, { mapping }).trace.finalAnswer.text).toBe("Rainy.");
  });

  test("a final answer behind the controls was never data", () => {
    const { edits } = min({ ...unanswered, thought_0: "Look it up.", final_answer: "Sunny." });
    expect(edits).toMatchObject([{ step: null, original: "", text: "Sunny." }]);
  });

  test("a key that only looks like a box does not end the data", () => {
    expect(min({ ...unanswered, gpt_4: "x", final_answer: "Rainy.", thought_0: "Go." }).problem.field).toBe(
      "final_answer",
    );
  });

  test("a label does not become part of the trace", () => {
    const [good, bad] = ["good", "bad"].map(
      (rating) => min({ ...unanswered, rating, thought_0: "Go." }).trace,
    );
    expect(good.source.toString()).toBe(bad.source.toString());
  });

  test("a row that may have been rejected, or copied from a prediction, is a problem", () => {
    expect(min({ ...unanswered, thought_0: "Go.", agreement: 100 }).problem.cause).toContain("rejected");
    expect(min({ ...unanswered, thought_0: "Go.", lead_time: null }).problem.cause).toContain("prediction");
  });

  test("the row of a task that nobody annotated gives nothing", () => {
    expect(read({ ...weather, annotator: null, annotation_id: null, lead_time: null })).toEqual([]);
  });
});

describe("tables", () => {
  const edited = { ...unanswered, _data_final_answer: "Rainy.", final_answer: 'Sunny, "warm";\n😀' };
  const clean = csv([edited]);

  test.each([
    ["as exported", clean],
    ["with tabs", csv([edited], "\t")],
    ["from a spreadsheet", `\ufeffsep=;\r\n${csv([edited], ";").replace('"\n"', '"\r\n;;\r\n"')}\r\n\r\n`],
  ])("a table %s", async (_, text) => {
    expect(await table(text)).toMatchObject([
      { trace: { id: "t1" }, annotator: "1", edits: [{ original: "Rainy.", text: edited.final_answer }] },
    ]);
  });

  test("an empty cell is a problem only where the box could have been emptied", async () => {
    expect((await row({ ...edited, thought_1: "" })).problem.field).toBe("thought_1");
    const harmless = { thought_5: "", observation_0: "", reason_action_0: "", delete_0: "", plan_0: "" };
    expect((await row({ ...edited, ...harmless })).edits).toHaveLength(1);
  });

  test("among changes only, an empty cell is unchanged and a space is emptied", async () => {
    const { edits } = await row({ ...unanswered, changes_only: "yes", thought_0: "", thought_1: " " });
    expect(edits).toMatchObject([{ step: 1, field: "thought", text: "" }]);
  });

  test.each([
    ["one column for an original and its box", { ...weather, thought_0: "Go." }, "overwrites"],
    ["an answer that may be JSON or text", { ...edited, _data_final_answer: '{"a":1}' }, "spells JSON"],
    ["a cell that Excel cut", { ...edited, final_answer: "x".repeat(32_767) }, "32,767"],
  ])("%s is a problem", async (_, cells, cause) => {
    expect((await table(csv([cells]), {}, 1 << 16))[0].problem.cause).toContain(cause);
  });

  test.each([
    ["cut inside a cell", clean.slice(0, -3), "never closed"],
    ["cut between cells", clean.slice(0, clean.lastIndexOf(',"Sunny')), "cells, and the header"],
    ["with a column twice", clean.replace('"task"', '"id"'), "two columns"],
    ["with padding", "annotator, annotation_id, task\n1, 2, x", "a space follows"],
  ])("a table %s is refused", async (_, text, cause) => {
    await expect(table(text)).rejects.toThrow(cause);
  });

  test("a box with the name of its data key is suggested, and read", async () => {
    const cells = { prompt: "Capital of Peru?", _data_response: "It is Paris.", response: "It is Lima." };
    const reader = new LabelStudioReader();
    for await (const one of reader.readTable([Buffer.from(csv([cells]))], ","))
      expect(one.kind).toBe("problem");
    const mapping = labelStudioMapping(parse(reader.unmapped().mapping).label_studio);
    expect((await row(cells, { mapping })).edits).toMatchObject([
      { original: "It is Paris.", text: "It is Lima." },
    ]);
  });

  test("JSON and other tables are not taken for an export", () => {
    for (const text of ['\ufeff [{"a":"annotation_id,"}]', "id,text\n1,x", ""])
      expect(tableSeparator(Buffer.from(text))).toBeUndefined();
  });
});

describe("storage files and webhooks", () => {
  const work = annotation({ final_answer: "Sunny." }, { task: 3 });
  const task = { id: 3, data: weather };

  test("a storage file holds one annotation", () => {
    const completed_by = { id: 1, email: "a@example.com" };
    expect(read({ ...work, task, completed_by })).toMatchObject([
      { annotator: "1", edits: [{ text: "Sunny." }] },
    ]);
  });

  test("a deletion is the last version of its annotation, on that server alone", () => {
    const project = { id: 1, created_at: "2026-01-01" };
    const [created] = read({ action: "ANNOTATION_CREATED", annotation: work, task, project });
    const deleted = (project) =>
      read({ action: "ANNOTATIONS_DELETED", annotations: [{ id: work.id }], project })[0];
    expect(deleted(project)).toMatchObject({
      reason: "deleted",
      version: { of: created.version.alias, final: true },
    });
    expect(deleted({ id: 1, created_at: "2025-01-01" }).version.of).not.toBe(created.version.alias);
  });

  test("other events hold nothing, but a review is never passed over", () => {
    expect(read({ action: "TASKS_CREATED", tasks: [task] })).toEqual([]);
    expect(read({ action: "ANNOTATION_CREATED" })).toBeUndefined();
    expect(read({ action: "click" })).toBeUndefined();
    expect(() => read({ action: "REVIEW_CREATED", review: {} })).toThrow("as JSON");
  });
});
