import { writeFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { describe, expect, test } from "vitest";
import { readLines, scratch, tracemend } from "../support/command.js";
import { startEditor } from "../support/edit-server.js";
import { firstTrace } from "../support/editor-tab.js";
import { editorBox } from "../support/editor-box.js";
import { mountEditor, page, usePage } from "./editor-page.js";

const book = (guests) => ({ name: "book", arguments: { guests } });
const record = {
  id: "t1",
  task: "Book a table for four.",
  tools: [{ name: "book", parameters: { type: "object", properties: { guests: { type: "integer" } } } }],
  steps: [
    { thought: "Book it.", action: book(40), observation: "Error: no table is that large" },
    { thought: "Four, not forty.", action: book(4), observation: "Booked" },
  ],
  final_answer: "Booked for two.",
};
const ALL = {
  stepLabels: true,
  criteria: true,
  askConfidence: true,
  askOutcome: true,
  editFinalAnswer: true,
};

usePage({ viewport: { width: 1200, height: 1100 } });

const mount = (settings, trace = record) => mountEditor(trace, settings);
const role = (kind, name, scope = page) => scope.getByRole(kind, { name, exact: true });
const radio = (axis, answer) => role("radio", answer, role("radiogroup", axis));
const pick = (name, value) => role("combobox", name).selectOption(value);
const value = () => page.evaluate(() => editor.value());

test("no label is asked for by default", async () => {
  await mount();
  await editorBox(page, "Step 1, action").fill(JSON.stringify(book(4)));
  expect(await page.locator(".card :is(select, [type=radio])").count()).toBe(0);
  expect(Object.keys(await value()).sort()).toEqual(["confirmed", "edits"]);
});

test("an axis is yes, no or unlabelled by the keyboard alone, and undo takes a label back", async () => {
  await mount({ options: { stepLabels: ["valid", "permitted"] } });
  await editorBox(page, "Step 1, action").focus();
  for (const key of ["Alt+ArrowDown", "n", "Tab", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  expect((await value()).labels).toEqual({ steps: [{ step: 0, valid: false, permitted: true }] });
  await page.getByText("not trained on until you correct its action").waitFor();
  for (const key of ["u", "Shift+Tab", "u"]) await page.keyboard.press(key);
  expect(await value()).not.toHaveProperty("labels");
  await page.keyboard.press("Control+z");
  expect(await radio("Step 1, valid", "No").isChecked()).toBe(true);
});

test("a loaded label that the options do not ask for is shown and kept", async () => {
  const labels = { steps: [{ step: 1, efficient: false, errorType: "their_own" }], outcome: "partial" };
  await mount({ value: { labels } });
  expect(await radio("Step 2, efficient", "No").isChecked()).toBe(true);
  expect(await role("combobox", "Error type for: Step 2").inputValue()).toBe("their_own");
  expect((await value()).labels).toEqual(labels);
});

test.each(["light", "dark"])("axe finds nothing among the labels in the %s theme", async (theme) => {
  await mount({ theme, options: { ...ALL, intent: theme === "dark" ? "corrupt" : "repair" } });
  await radio("Step 1, valid", "No").check();
  await radio("Step 2, valid", "Yes").check();
  await editorBox(page, "Final answer").fill("Booked for four.");
  await page.addScriptTag({ content: axe.source });
  const { violations } = await page.evaluate(() => window.axe.run(".tracemend-editor"));
  expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
});

test("a result in a step of its own goes stale, and can be confirmed or rewritten", async () => {
  const steps = [{ action: "ls /tnp" }, { observation: "No such folder" }, { action: "done" }];
  await mount({}, { task: "List the files.", steps });
  const result = role("group", "Step 2");
  await editorBox(page, "Step 1, action").fill("ls /tmp");
  await result.getByText("Stale").waitFor();
  await role("checkbox", "It is still true").check();
  expect((await value()).confirmed).toEqual([{ step: 1, field: "observation" }]);
  expect(await page.locator(".row-end").count()).toBe(0);

  await editorBox(page, "Step 1, action").fill("ls /var");
  expect((await value()).confirmed).toEqual([]);
  await role("button", "Rewrite it", result).click();
  await editorBox(page, "Step 2, observation").fill("log");
  expect((await value()).edits.map(({ text }) => text)).toEqual(["ls /var", "log"]);
  expect(await page.locator(".row-end, .stale").count()).toBe(0);
});

test("a corruption may break a call's schema, swaps the preview, and stops at a second error", async () => {
  await mount({ options: { intent: "corrupt" } });
  await page.getByText("Put one error into this trace").waitFor();
  await editorBox(page, "Step 2, action").fill(JSON.stringify(book("four")));
  expect(await page.evaluate(() => editor.problems())).toEqual([]);
  await role("button", "Preview").click();
  expect(await role("region", "Rejected").textContent()).toContain('"four"');
  expect(await role("region", "Chosen").textContent()).not.toContain('"four"');
  await role("button", "Close").click();

  await editorBox(page, "Step 1, action").fill(JSON.stringify(book(1)));
  await role("button", "Submit").click();
  await page.getByRole("alert").getByText("a change in a second place").waitFor();
  expect(await page.evaluate(() => submitted)).toEqual([]);
});

describe("tracemend edit", () => {
  async function serve(cwd, options) {
    writeFileSync(join(cwd, "runs.json"), JSON.stringify([record]));
    const scheme = { annotation_type: "trajectory_edit", edit_final_answer: true, ...options };
    writeFileSync(join(cwd, "options.yaml"), JSON.stringify({ annotation_schemes: [scheme] }));
    await page.goto(firstTrace((await startEditor(cwd, ["runs.json", "--config", "options.yaml"])).url).href);
  }
  async function submit() {
    await role("button", "Submit").click();
    await page.getByText("1 of 1 submitted").waitFor();
  }
  function exported(cwd, ...flags) {
    expect(tracemend(["export", "runs-edits", "--out", "data", ...flags], { cwd }).status).toBe(0);
    return (name) => readLines(cwd, `data/trajectory_${name}.jsonl`);
  }

  test("labels reach the rows with no configuration", async () => {
    const cwd = scratch();
    await serve(cwd, {
      step_labels: true,
      criteria: ["tone", "factuality"],
      ask_confidence: true,
      ask_outcome: true,
    });
    await radio("Step 1, valid", "No").check();
    await pick("Error type for: Step 1", "wrong_arguments");
    await radio("Step 2, valid", "Yes").check();
    await editorBox(page, "Final answer").fill("Booked for four.");
    await pick("Criterion for: Final answer", "factuality");
    await pick("Confidence for: Final answer", "0.75");
    await pick("Outcome of the run as recorded", "partial");
    await page.getByLabel("Rows for").selectOption("trl");
    await page.reload();
    await submit();

    const rows = exported(cwd, "--format", "trl");
    expect(rows("steps")).toMatchObject([
      { labels: [false, true], error_types: ["wrong_arguments", ""], outcome: "partial" },
    ]);
    expect(rows("dpo")).toMatchObject([{ criterion: "factuality", confidence: "0.75" }]);
    expect(rows("recovery")).toMatchObject([{ completion: [{ content: "Four, not forty." }] }]);
  });

  test("a corruption is exported as one, and never takes the place of a repair in the same store", async () => {
    const cwd = scratch();
    await serve(cwd, {});
    await editorBox(page, "Final answer").fill("Booked for four.");
    await submit();
    await serve(cwd, { intent: "corrupt" });
    expect(await editorBox(page, "Final answer").inputValue()).toBe("Booked for two.");
    await editorBox(page, "Final answer").fill("Cancelled.");
    await submit();

    const rows = exported(cwd);
    expect(rows("sft").map(({ completion }) => completion.final_answer)).toEqual(["Booked for four."]);
    expect(rows("dpo").map(({ chosen, rejected }) => [chosen.final_answer, rejected.final_answer])).toEqual([
      ["Booked for four.", "Booked for two."],
      ["Booked for two.", "Cancelled."],
    ]);
  });
});
