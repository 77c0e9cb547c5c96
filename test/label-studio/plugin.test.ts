import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { readJson, root, scratch, tracemend } from "../support/command.js";
import { startEditor } from "../support/edit-server.js";
import { firstTrace } from "../support/editor-tab.js";
import { editorBox } from "../support/editor-box.js";
import {
  datasetOf,
  editsOf,
  exported,
  openTask,
  projectOf,
  save,
  saveButton,
  server,
} from "../support/label-studio-page.js";
import { startProxy } from "../support/proxy.js";

const [, refund] = readJson(root, "examples/traces.json");
const trace = { ...refund, steps: [...refund.steps, { thought: "Check.", action: refund.steps[0].action }] };
const FIELDS = ["--edit", "thought,action,final_answer"];

/** `page` goes through the proxy, and `plain` straight to the server. */
let proxy, browser, page, plain;
const errors = [];
beforeAll(async () => {
  browser = await launchBrowser();
  proxy = await startProxy(server.url);
  page = await server.logIn(browser, { origin: proxy.origin });
  page.on("pageerror", (error) => error.stack?.includes("tracemend-page") && errors.push(error));
  plain = await server.logIn(browser);
});
afterAll(() => Promise.all([browser?.close(), proxy?.stop()]));
afterEach(() => expect(errors.splice(0)).toEqual([]));

const open = (project, index = 0, on = page) => openTask(on, project, index, ".tracemend-editor");
const box = (name, on = page) => editorBox(on, name);
const press = (name, card, on = page) =>
  on.getByRole("group", { name: card, exact: true }).getByRole("button", { name, exact: true }).click();
const mend = async (name, from, to, on = page) =>
  box(name, on).fill((await box(name, on).inputValue()).replace(from, to));
const stored = async (project) => (await exported(project)).records.map(editsOf);
const taskOf = (project) => server.api("GET", `/api/tasks/${project.taskIds[0]}`);
const poll = (read) => expect.poll(read, { timeout: 30_000 });

async function correct(on) {
  await box("Step 1, thought", on).fill("");
  await mend("Step 2, action", "5600", "3400", on);
  await press("Rewrite it", "Step 2", on);
  await box("Step 2, observation", on).fill("Refunded 3400 cents.");
  await press("Insert before", "Step 1", on);
  await box("New step before step 1, thought", on).fill("Let me see the order.");
  await box("New step before step 1, action", on).fill('{"name": "get_order", "arguments": {"order_id": 1}}');
  await box("New step before step 1, observation", on).fill("No such order.");
  await press("Delete", "Step 3", on);
  await mend("Final answer", "56", "34", on);
  await press("Keep", "Step 1", on);
}

test("the same edits give the same rows here, in the light page, and in tracemend edit", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "runs.json"), JSON.stringify([trace]));
  const { url } = await startEditor(cwd, ["runs.json", "--config", join(root, "examples/config.yaml")]);
  const own = await browser.newPage();
  await own.goto(firstTrace(url).href);
  await correct(own);
  await Promise.all([
    own.waitForResponse("**/api/save"),
    own.getByRole("button", { name: "Submit", exact: true }).click(),
  ]);
  await own.close();
  const { sft, dpo } = datasetOf(join(cwd, "runs-edits"));
  expect(sft[0].completion.steps).toHaveLength(3);
  expect(sft[0].completion.final_answer).toContain("$34.00");

  for (const flags of [FIELDS, [...FIELDS, "--light"]]) {
    const project = await projectOf([trace], flags);
    await open(project);
    await correct(page);
    expect(await page.locator(".tm-stock").isVisible()).toBe(false);
    expect(await page.locator(".tracemend-editor ins").allTextContents()).toContain("34");
    await save(page, () => page.keyboard.press("Control+Enter"));
    const rows = await exported(project);
    expect([rows.sft, rows.dpo]).toEqual([sft, dpo]);
  }
});

test("an annotation can pass between the editor and the stock boxes", async () => {
  const project = await projectOf([trace], FIELDS);
  await open(project);
  await correct(page);
  await save(page);
  const [made] = await stored(project);

  await openTask(plain, project, 0);
  await plain.locator(".tm-card").nth(1).getByLabel("Remove this text").check();
  await plain.locator(".tm-card").first().getByLabel("Still true").check();
  await save(plain);
  expect(await stored(project)).toEqual([{ ...made, thought_1: "" }]);

  await open(project);
  expect(await box("Step 2, thought").inputValue()).toBe("");
  await press("Reset final answer", "Final answer");
  await press("Keep", "Final answer");
  await save(page);
  expect(await stored(project)).toEqual([{ ...made, thought_1: "", final_answer: undefined }]);
  expect((await taskOf(project)).annotations[0].result.map(({ from_name }) => from_name)).toContain(
    "still_true_0",
  );
});

test("Submit is stopped with the reason, and what was typed survives a reload", async () => {
  const config = join(scratch(), "config.yaml");
  writeFileSync(
    config,
    "annotation_schemes: [{annotation_type: trajectory_edit, require_reason_on_edit: true}]",
  );
  const project = await projectOf([trace], ["--config", config]);
  const refusal = async () => (await saveButton(page).click(), page.locator(".bar .fault").innerText());
  await open(project);
  await box("Step 2, action").fill('{"name": ');
  await page.reload();
  await poll(() => box("Step 2, action").inputValue()).toBe('{"name": ');
  expect(await refusal()).toContain("not valid JSON");

  // A draft is saved even after a stopped Submit, and it alone brings the text into another tab.
  const action = JSON.stringify(trace.steps[1].action).replace("5600", "3400");
  await box("Step 2, action").fill(action);
  await poll(async () => JSON.stringify((await taskOf(project)).drafts)).toContain("3400");
  const other = await page.context().newPage();
  await open(project, 0, other);
  expect(await box("Step 2, action", other).inputValue()).toBe(action);
  await other.close();

  expect(await refusal()).toContain("no reason");
  expect((await taskOf(project)).annotations).toEqual([]);
  await box("Reason for: Step 2, action").fill("Only the teapot.");
  await save(page);
  expect((await stored(project))[0].action_1).toMatch(/3400.* because Only the teapot\.$/s);
  expect((await taskOf(project)).drafts).toEqual([]);
});

test("the editor follows Label Studio's queue, undo and annotators, however often the script runs", async () => {
  const traces = ["one", "two"].map((id) => ({ id, task: `Task ${id}`, steps: [`${id}()`] }));
  const project = await projectOf(traces, ["--light"]);
  const action = box("Step 1, action");
  await page.goto(`/projects/${project.id}/data?labeling=1`);
  await action.waitFor();
  await page.addScriptTag({ content: tracemend(["label-studio", "script"]).stdout });
  await action.fill("first()");
  await page.locator(".lsf-bottombar").getByRole("button", { name: "Undo" }).click();
  await poll(() => action.inputValue()).toBe("one()");
  await action.fill("uno()");
  await save(page);
  await poll(() => action.inputValue()).toBe("two()");
  expect(await page.locator(".tracemend-editor").count()).toBe(1);
  await save(page);

  const user = await server.addUser();
  const second = await server.logIn(browser, { user, origin: proxy.origin });
  onTestFinished(() => second.context().close());
  await open(project, 0, second);
  await second.getByRole("button", { name: /create an annotation/i }).click();
  await poll(() => box("Step 1, action", second).inputValue()).toBe("one()");
  await box("Step 1, action", second).fill("eins()");
  await save(second);
  expect(await stored(project)).toEqual(
    expect.arrayContaining([{ action_0: "uno()" }, { action_0: "eins()" }, {}]),
  );

  await open(project, 0, second);
  await second.getByText("Compare All").click();
  await poll(
    async () => (await second.locator(".tracemend-editor ins").allTextContents()).length,
  ).toBeGreaterThan(1);
  expect(await second.locator(".tracemend-editor").count()).toBe(2);
});

test("a reviewer can reject a faulty annotation, and accept a sound one without changing it", async () => {
  const project = await projectOf([trace, { ...trace, id: "again" }], FIELDS);
  const reviews = [
    ["rejectAnnotation", "action_1", '{"name": '],
    ["acceptAnnotation", "thought_1", "Better."],
  ];
  for (const [index, [action, from_name, text]] of reviews.entries()) {
    const result = [{ id: "a", from_name, to_name: "step_1", type: "textarea", value: { text: [text] } }];
    await server.api("POST", `/api/tasks/${project.taskIds[index]}/annotations/`, { result });
    await open(project, index);
    // Community has the review actions of Enterprise's page, and no buttons for them.
    await page.evaluate((action) => {
      Htx.events.on(action, (_, { isDirty }) => void (window.review = { isFix: Boolean(isDirty) }));
      Htx[action]({});
    }, action);
    await poll(() => page.evaluate(() => window.review)).toEqual({ isFix: false });
  }
});

test("without the script, the light page says so and cannot be submitted", async () => {
  const project = await projectOf([trace], ["--light"]);
  await openTask(plain, project, 0, ".tm-notice");
  await saveButton(plain).click();
  expect(await plain.getByRole("dialog").innerText()).toContain("needs the tracemend page script");
  expect((await taskOf(project)).annotations).toEqual([]);
});

test("if the editor fails midway, the stock boxes come back with what was typed, and a team's own control stays", async () => {
  const { config, taskIds } = await projectOf([trace], FIELDS);
  const { data } = await server.api("GET", `/api/tasks/${taskIds[0]}`);
  const rating = '<Choices name="grade" toName="task"><Choice value="Poor run"/></Choices>';
  const project = await server.createProject(config.replace(/^<\/View>/m, `${rating}</View>`), [{ data }]);
  await open(project);
  await page.getByLabel("Poor run").check();
  await box("Step 1, thought").fill("Kept.");
  await page.evaluate(() =>
    Object.defineProperty(Htx.annotationStore.selected, "deserializeResults", { value() {} }),
  );
  await box("Step 1, thought").fill("Kept too.");
  await page.getByText("The tracemend editor stopped").waitFor();
  await page.locator('textarea[name="thought_1"]').fill("Typed in a stock box.");
  await save(page);
  expect(await stored(project)).toEqual([{ thought_0: "Kept too.", thought_1: "Typed in a stock box." }]);
  expect(JSON.stringify((await taskOf(project)).annotations)).toContain("Poor run");
});

test("a file can be imported and exported through the proxy", async () => {
  const folder = scratch();
  const traces = Array.from({ length: 300 }, (_, id) => ({ id, task: "é".repeat(5000), steps: ["a()"] }));
  writeFileSync(join(folder, "runs.json"), JSON.stringify(traces));
  tracemend(["tasks", join(folder, "runs.json"), "--out", folder]);
  const { id } = await server.createProject(readFileSync(join(folder, "labeling-config.xml"), "utf8"));
  const file = {
    name: "tasks.json",
    mimeType: "application/json",
    buffer: readFileSync(join(folder, "tasks.json")),
  };
  const imported = await page.request.post(`/api/projects/${id}/import`, { multipart: { file } });
  expect(await imported.json()).toMatchObject({ task_count: 300 });
  const path = `/api/projects/${id}/export?exportType=JSON&download_all_tasks=true`;
  expect((await (await page.request.get(path)).text()) === (await server.request("GET", path))).toBe(true);
});
