import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inFirefox } from "../support/browser.js";
import { scratch } from "../support/command.js";
import { startEditor } from "../support/edit-server.js";
import { editorBox } from "../support/editor-box.js";
import { findings, newTab, useBrowser } from "../support/editor-tab.js";
import { chatOf } from "../support/shop.js";

useBrowser();

const LOOK = ["get_order", { id: 1 }, "a mug"];
const run = (id, success, calls, model = "small") =>
  chatOf(calls, { id, task_id: id.split("-")[0], success, reward: Number(success), model });
const FILES = {
  "monday.jsonl": [
    run("mug-1", false, [LOOK, ["refund", { id: 1 }, "Error: no such order"], LOOK]),
    run("mug-2", true, [LOOK, ["refund", { id: 2 }, "refunded in full"]], "<b>large</b> one"),
    run("lamp-1", false, [["cancel", { id: 3 }, "cancelled"]]),
  ],
  "tuesday.jsonl": [run("lamp-2", false, [LOOK, LOOK, LOOK, ["cancel", { id: 3 }, "cancelled"]])],
};
const ALL = ["mug-1", "mug-2", "lamp-1", "lamp-2"];

async function start(hash = "", files = FILES, config = undefined) {
  const cwd = scratch();
  for (const [name, runs] of Object.entries(files))
    writeFileSync(join(cwd, name), runs.map((record) => `${JSON.stringify(record)}\n`).join(""));
  if (config) writeFileSync(join(cwd, "options.yaml"), JSON.stringify(config));
  const { url } = await startEditor(cwd, [
    ...Object.keys(files),
    ...(config ? ["--config", "options.yaml"] : []),
  ]);
  return newTab(new URL(hash, url));
}

const poll = (read) => expect.poll(read, { timeout: 20_000 });
const ids = (page) => poll(() => page.locator("#traces .id").allTextContents());
const rows = (page, grid) =>
  poll(() =>
    page
      .locator(`#${grid} [role=row]`)
      .evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent))),
  );
const box = (page) => page.getByRole("combobox", { name: "Filter" });
const filter = (page) => poll(() => box(page).inputValue());
async function opened(page, id) {
  await page.getByRole("heading", { name: id, exact: true }).waitFor();
  await page.locator(".tracemend-editor .editor").waitFor();
}
async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

test("the list shows what the logs know, and no column that they lack", async () => {
  const page = await start();
  await ids(page).toEqual(ALL);
  await rows(page, "traces").toMatchObject({
    0: ["Outcome", "Trace", "Task", "Reward", "Steps", "Failed call", "Model", "File", "Progress"],
    1: ["✗ failure", "mug-1", "mugDo it.", "0", "3", "refund", "small", "monday.jsonl", "To do"],
  });
  expect(await page.locator("b").count()).toBe(0);
  const bare = await start("", { "bare.jsonl": [{ id: "a", task: "List.", steps: ["ls"] }] });
  await rows(bare, "traces").toMatchObject({ 0: ["Trace", "Task", "Steps", "File", "Progress"] });
});

test("where the score must stay hidden, the list has no outcome, reward or pass rate", async () => {
  const scheme = { annotation_type: "trajectory_edit", hide_outcome: true };
  const page = await start("#group=task", FILES, { annotation_schemes: [scheme] });
  await ids(page).toEqual(ALL);
  await rows(page, "groups").toMatchObject({ 0: ["Task", "Traces"] });
  expect(await page.locator("main").textContent()).not.toMatch(/outcome|reward|success|failure/i);
  await box(page).fill("outcome=failure");
  await page.keyboard.press("Enter");
  await page.getByText("This project hides outcome").waitFor();
  await ids(page).toEqual(ALL);
});

test("clicks sort and filter, and Back and a reload bring back each view", async () => {
  const page = await start();
  await ids(page).toEqual(ALL);
  for (const first of ["lamp-1", "lamp-2"]) {
    await page.getByRole("button", { name: "Steps", exact: true }).click();
    await ids(page).toMatchObject({ 0: first });
  }
  await page.getByRole("button", { name: "<b>large</b> one" }).click({ modifiers: ["Shift"] });
  await page.getByRole("button", { name: "monday.jsonl" }).first().click();
  await filter(page).toBe('-model="<b>large</b> one" file=monday.jsonl');
  await page.reload();
  await ids(page).toEqual(["mug-1", "lamp-1"]);
  await page.goBack();
  await filter(page).toBe('-model="<b>large</b> one"');
  await ids(page).toEqual(["lamp-2", "mug-1", "lamp-1"]);
});

test("the filter box suggests keys and values, searches the text, and says what is wrong", async () => {
  const page = await start();
  await ids(page).toEqual(ALL);
  const options = () => poll(() => page.locator("#suggestions li").allTextContents());
  await page.keyboard.type("/to");
  await keys(page, "Tab");
  await options().toEqual(["get_order3", "refund2", "cancel2"]);
  await keys(page, "ArrowDown", "Enter");
  await filter(page).toBe("tool=get_order ");
  await ids(page).toEqual(["mug-1", "mug-2", "lamp-2"]);
  await page.keyboard.type('"in FULL"');
  await ids(page).toEqual(["mug-2"]);

  await page.keyboard.type(" outcom=failure\n");
  await page.getByRole("alert").getByText("Did you mean outcome?").waitFor();
  expect(await findings(page)).toEqual([]);
  await page.goBack();
  await filter(page).toBe("");
  await ids(page).toEqual(ALL);
});

test("a group has the pass rate of all its runs, and picking it writes into the filter", async () => {
  const page = await start("#filter=outcome=failure&group=task");
  await rows(page, "groups").toEqual([
    ["Task", "Traces", "Pass rate"],
    ["lampDo it.", "2", "0%"],
    ["mugDo it.", "1", "50%"],
  ]);
  await keys(page, "ArrowLeft", "Enter");
  await ids(page).toEqual(["lamp-1", "lamp-2"]);
  await keys(page, "ArrowLeft", "j", "Enter");
  await filter(page).toBe("outcome=failure task=mug");
  await ids(page).toEqual(["mug-1"]);
  await page.getByLabel("Group by").selectOption("failed_call");
  await page.getByRole("button", { name: "Clear" }).click();
  await page.getByRole("gridcell", { name: "(none)" }).click();
  await filter(page).toBe("-failed_call=*");
  await ids(page).toEqual(["mug-2", "lamp-1", "lamp-2"]);
});

test("a label that was submitted becomes a column and a group", async () => {
  const scheme = { annotation_type: "trajectory_edit", step_labels: ["efficient"] };
  const page = await start("#trace=todo&group=label", FILES, { annotation_schemes: [scheme] });
  await page.getByRole("radiogroup", { name: "Step 3, efficient" }).getByLabel("No", { exact: true }).check();
  await keys(page, "Control+Enter");
  await opened(page, "mug-2");
  await keys(page, "Escape");
  await page.locator("#traces").getByRole("button", { name: "inefficient" }).waitFor();
  await page.locator("#groups").getByText("inefficient").click();
  await ids(page).toEqual(["mug-1"]);
});

test("while the input is read, the list shows the traces so far and grows by itself", async () => {
  const page = await start();
  await ids(page).toEqual(ALL);
  await page.route("**/api/list", async (route) => {
    const whole = await (await route.fetch()).json();
    const indexing = { done: false, traces: 1, share: 0.25 };
    await route.fulfill({ json: { ...whole, rows: whole.rows.slice(0, 1), total: 1, indexing } });
  });
  await page.reload();
  await page.getByText("Reading the input… 25%").waitFor();
  await ids(page).toEqual(["mug-1"]);
  await page.unrouteAll({ behavior: "wait" });
  await ids(page).toEqual(ALL);
  expect(await page.getByText("Reading the input").count()).toBe(0);
});

test("the keys lead from the list through the traces of the view, and back", async () => {
  const page = await start("#filter=outcome=failure+status=todo&sort=-steps");
  await ids(page).toEqual(["lamp-2", "mug-1", "lamp-1"]);
  await keys(page, "j", "ArrowDown", "k", "Enter");
  await opened(page, "mug-1");
  await keys(page, "[", "]", "]");
  await opened(page, "lamp-1");
  await keys(page, "Shift+K");
  await opened(page, "mug-1");

  // In a box, the page's keys are text. The draft takes the trace out of the view, and Submit still goes on.
  await editorBox(page, "Final answer").fill("Why");
  await page.keyboard.type("? [a/q]");
  expect(await editorBox(page, "Final answer").inputValue()).toBe("Why? [a/q]");
  await ids(page).toEqual(["lamp-2", "lamp-1"]);
  await keys(page, "Control+Enter");
  await opened(page, "lamp-1");
  await keys(page, "Escape", "k", "Enter");
  await opened(page, "lamp-2");
});

test("a released link opens its trace, and one to a trace that is gone says so", async () => {
  const page = await start();
  const link = new URL(await page.getByRole("link", { name: "lamp-1" }).getAttribute("href"), page.url());
  const key = new URLSearchParams(link.hash.slice(1)).get("trace");
  await page.goto(new URL(`#${new URLSearchParams({ trace: key })}`, link).href);
  await opened(page, "lamp-1");
  await page.goto(new URL("#trace=lamp-1%400123&sort=nothing", link).href);
  await page.getByText("The input has no such version of the trace lamp-1.").waitFor();
});

test("a long list draws few rows, End reaches its last, and a new view starts at its top", async () => {
  const runs = Array.from({ length: 1500 }, (_, at) => ({
    id: `t${at}`,
    task: "List.",
    steps: [`ls ${at}`],
  }));
  const page = await start("", { "many.jsonl": runs });
  await page.getByText("1,500 traces").waitFor();
  await page.locator("#traces").evaluate((grid) => grid.scrollTo(0, 30_000));
  await ids(page).toContain("t1000");
  await box(page).fill("id=t7");
  await ids(page).toEqual(["t7"]);
  await page.getByRole("button", { name: "Clear" }).click();
  await ids(page).toContain("t0");
  await keys(page, "Escape");
  await keys(page, "End", "k", "Enter");
  await opened(page, "t1498");
  await page.getByText("1,499 of 1,500").waitFor();
  await ids(page).toContain("t1499");
  expect(await page.locator("#traces [role=row]").count()).toBeLessThan(200);
});

test.each(inFirefox ? ["light"] : ["light", "dark"])("axe finds nothing in %s", async (colorScheme) => {
  const page = await start("#group=task&filter=task=mug&sort=steps");
  await page.emulateMedia({ colorScheme });
  await ids(page).toEqual(["mug-2", "mug-1"]);
  await keys(page, "/");
  await page.keyboard.type(" ");
  await page.getByRole("listbox").waitFor();
  expect(await findings(page)).toEqual([]);
  await keys(page, "Escape", "?");
  await page.getByRole("dialog").getByText("Jump to the likeliest fault").waitFor();
  expect(await findings(page)).toEqual([]);
});
