import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { readJson, readLines, scratch, tracemend } from "../support/command.js";
import { editorBox } from "../support/editor-box.js";
import { answer, openTask, projectOf, save, server } from "../support/label-studio-page.js";
import { startProxy } from "../support/proxy.js";

const book = (guests) => ({ name: "book", arguments: { guests } });
const trace = {
  id: "table",
  task: "Book a table for four.",
  steps: [
    { thought: "Book it.", action: book(40), observation: "Error: no table is that large" },
    { thought: "Four, not forty.", action: book(4), observation: "Booked" },
  ],
  final_answer: "Booked for two.",
};
const ALL = { step_labels: true, criteria: true, ask_confidence: true, ask_outcome: true };
const LABELS = {
  steps: [
    { step_index: 0, valid: false, permitted: true, error_type: "wrong_arguments" },
    { step_index: 1, valid: true },
    { step_index: null, valid: false },
  ],
  outcome: "partial",
};
const MARKED = { edited_text: "Booked for four.", criterion: "factuality", confidence: 0.75 };

/** `scripted` goes through the proxy, and `stock` straight to the server. */
let proxy, browser, stock, scripted;
beforeAll(async () => {
  browser = await launchBrowser();
  proxy = await startProxy(server.url);
  stock = await server.logIn(browser);
  scripted = await server.logIn(browser, { origin: proxy.origin });
});
afterAll(() => Promise.all([browser?.close(), proxy?.stop()]));

function configFlags(options) {
  const file = join(scratch(), "options.yaml");
  const scheme = { annotation_type: "trajectory_edit", edit_final_answer: true, ...options };
  writeFileSync(file, JSON.stringify({ annotation_schemes: [scheme] }));
  return ["--config", file];
}

/** The project's export, converted with no configuration. */
async function dataset(project, type = "JSON", command = ["export", "--format", "trl"]) {
  const cwd = scratch();
  const name = type === "CSV" ? "export.csv" : "export.json";
  writeFileSync(join(cwd, name), await server.exportProject(project.id, type));
  expect(tracemend([...command, name, "--out", "out"], { cwd })).toMatchObject({ status: 0 });
  const file = join(cwd, "out/trajectory_corrections.json");
  return {
    file,
    records: readJson(file).records,
    rows: (kind) => readLines(cwd, `out/trajectory_${kind}.jsonl`),
  };
}

async function expectLabelled(project, type) {
  const { file, records, rows } = await dataset(project, type);
  expect(records.map(({ labels }) => labels)).toEqual([LABELS]);
  expect(records[0].edits).toMatchObject([MARKED]);
  expect(rows("steps")).toMatchObject([{ labels: [false, true, false], outcome: "partial" }]);
  expect(rows("dpo")).toMatchObject([{ criterion: "factuality", confidence: "0.75" }]);
  expect(rows("recovery")).toMatchObject([{ completion: [{ content: "Four, not forty." }] }]);
  return file;
}

const question = (card, title) =>
  (card === undefined ? stock : stock.locator(".tm-card").nth(card)).locator(".tm-question", {
    hasText: title,
  });
const tick = (card, title, answer) => question(card, title).getByLabel(answer).click();
async function select(card, title, answer) {
  await question(card, title)
    .getByRole("button")
    .or(question(card, title).getByRole("combobox"))
    .first()
    .click();
  await stock.getByRole("option", { name: answer }).click();
}
const role = (kind, name, scope = scripted) => scope.getByRole(kind, { name, exact: true });
const radio = (axis, answer) => role("radio", answer, role("radiogroup", axis));

test("labels ticked on the stock page reach the rows from every shape, and can be pushed again", async () => {
  const project = await projectOf([trace], configFlags(ALL));
  await openTask(stock, project, 0);
  await tick(0, "Valid", "no");
  await tick(0, "Permitted", "yes");
  await select(0, "Error type", "wrong_arguments");
  await tick(1, "Valid", "yes");
  // A second click makes an axis unlabelled again.
  await tick(1, "Efficient", "no");
  await tick(1, "Efficient", "no");
  await select(1, "Error type", "other");
  await select(1, "Error type", "other");
  await tick(2, "Valid", "no");
  await stock.locator('textarea[name="final_answer"]').fill("Booked for four.");
  await select(2, "Criterion", "factuality");
  await select(2, "Confidence", "75%");
  await tick(undefined, "Outcome", "partial");
  await save(stock);
  await expectLabelled(project, "JSON_MIN");
  await expectLabelled(project, "CSV");
  const file = await expectLabelled(project, "JSON");

  const env = { ...process.env, LABEL_STUDIO_URL: server.url, LABEL_STUDIO_API_KEY: server.owner.token };
  const args = ["label-studio", "push", "--title", `Copy of ${project.id}`, "--corrections", file, "--json"];
  // The copy's page offers neither this error type nor a confidence. An Update must keep them.
  const fewer = configFlags({ ...ALL, error_types: ["a", "b"], ask_confidence: false });
  const pushed = tracemend([...args, ...fewer], { env });
  expect(pushed).toMatchObject({ status: 0 });
  const copy = JSON.parse(pushed.stdout).project;
  const { tasks } = await server.api("GET", `/api/tasks?project=${copy.id}`);
  await openTask(stock, { ...copy, taskIds: [tasks[0].id] }, 0);
  await tick(1, "Efficient", "no");
  await tick(1, "Efficient", "no");
  await save(stock);
  await expectLabelled(copy, "JSON");
});

test.each([
  ["with stock controls", []],
  ["on a light page", ["--light"]],
])("the page script saves and restores labels %s", async (_, more) => {
  const project = await projectOf([trace], [...configFlags(ALL), ...more]);
  await openTask(scripted, project, 0, ".tracemend-editor");
  await radio("Step 1, valid", "Yes").check();
  await radio("Step 1, permitted", "Yes").check();
  await role("combobox", "Error type for: Step 1").selectOption("wrong_arguments");
  await radio("Step 2, valid", "Yes").check();
  await radio("Step 2, efficient", "No").check();
  await editorBox(scripted, "Final answer").fill("Booked for four.");
  await role("combobox", "Criterion for: Final answer").selectOption("factuality");
  await role("combobox", "Confidence for: Final answer").selectOption("0.75");
  await role("combobox", "Outcome of the run as recorded").selectOption("partial");
  await save(scripted);

  await openTask(scripted, project, 0, ".tracemend-editor");
  await expect.poll(() => radio("Step 2, efficient", "No").isChecked(), { timeout: 30_000 }).toBe(true);
  await radio("Step 1, valid", "No").check();
  await radio("Step 2, efficient", "Unlabelled").check();
  await radio("Final answer, valid", "No").check();
  // The answer's edit now stands behind a step that is labelled invalid.
  await save(scripted, async () => expect(await answer(scripted, "accept")).toContain("will not be learned"));
  await expectLabelled(project, "JSON");
});

test("a task to put an error in says so on both pages, and its edit is the rejected side", async () => {
  const project = await projectOf([trace, { ...trace, id: "again" }], configFlags({ intent: "corrupt" }));
  await openTask(stock, project, 0);
  await stock.getByText("Put one error into this trace").waitFor();
  await stock.locator('textarea[name="final_answer"]').fill("Cancelled.");
  await save(stock);
  await openTask(scripted, project, 1, ".tracemend-editor");
  await scripted.locator(".tracemend-editor").getByText("Put one error into this trace").waitFor();
  await editorBox(scripted, "Final answer").fill("Cancelled.");
  await save(scripted);

  for (const type of ["JSON", "JSON_MIN"]) {
    const { rows } = await dataset(project, type);
    const pair = { chosen: [{ content: "Booked for two." }], rejected: [{ content: "Cancelled." }] };
    expect([rows("sft"), rows("dpo")]).toMatchObject([[], [pair, pair]]);
  }
});

test("choices between the runs of `tasks --compare` become pairs", async () => {
  const runs = ["one", "two", "three"].flatMap((task) =>
    ["Good", "Poor"].map((answer) => ({
      ...trace,
      id: `${task}-${answer}`,
      task,
      final_answer: `${answer} answer`,
    })),
  );
  const project = await projectOf(runs, ["--compare", "tone", ...configFlags({ ask_confidence: true })]);
  const form = stock.locator(".lsf-main-view");
  for (const [index, texts] of [
    ["Good answer"],
    ["Good answer", "Both are acceptable"],
    ["It is a tie"],
  ].entries()) {
    await openTask(stock, project, index, ".tm-votes");
    for (const text of texts) await form.getByText(text).click();
    await form.locator(".ant-rate-star").nth(3).click();
    await save(stock);
  }
  const { rows, records } = await dataset(project, "JSON", ["pairs", "--format", "trl"]);
  expect(records.map(({ votes }) => votes[0].confidence)).toEqual([0.8, 0.8, 0.8]);
  const pair = {
    chosen: [{ content: "Good answer" }],
    rejected: [{ content: "Poor answer" }],
    criterion: "tone",
  };
  expect(rows("dpo").sort((a, b) => a.trace_id.localeCompare(b.trace_id))).toMatchObject([
    { ...pair, trace_id: "one-Good", scope: "local_error" },
    { ...pair, trace_id: "two-Good", scope: "fine_grained" },
  ]);
});
