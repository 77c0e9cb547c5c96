import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { inFirefox } from "../support/browser.js";
import { readJson, readLines, scratch, tracemend } from "../support/command.js";
import { startEditor } from "../support/edit-server.js";
import { editorBox } from "../support/editor-box.js";
import { findings, newTab, traceTab, useBrowser } from "../support/editor-tab.js";
import { scriptedModel } from "../support/scripted-model.js";
import { call, chatOf, shopFile } from "../support/shop.js";

useBrowser();

const poll = (read) => expect.poll(read, { timeout: 20_000 });
const waiting = (page) => poll(() => page.locator("#proposals .id").allTextContents());
const action = (page) => editorBox(page.getByRole("region", { name: "In this tab" }), "Step 1, action");
const lookUp = (id) => JSON.stringify(call("get_order", { order_id: id }));

/** Waits until the editor shows this trace, and then presses the keys. */
async function on(page, id, ...keys) {
  await page.getByRole("heading", { name: id, exact: true }).waitFor();
  await page.locator(".tracemend-editor .editor").first().waitFor();
  for (const key of keys) await page.keyboard.press(key);
}

/** Runs `a` to `d` name an argument wrongly. With `retried`, they then get it right. */
function writeRuns({ retried = false } = {}) {
  const cwd = scratch();
  const runs = ["a", "b", "c", "d"].map((id) => {
    const wrong = ["get_order", { order: id }, "Error: unexpected keyword argument 'order'"];
    return chatOf(retried ? [wrong, ["get_order", { order_id: id }, "a mug"]] : [wrong], { id });
  });
  runs.push(chatOf([["get_order", { order_id: "e" }, "a mug"]], { id: "e" }));
  writeFileSync(join(cwd, "runs.json"), JSON.stringify(runs));
  return cwd;
}

const exported = (cwd) => {
  expect(tracemend(["export", "store", "--out", "out"], { cwd }).status).toBe(0);
  return readLines(cwd, "out/trajectory_dpo.jsonl");
};

test("one fix is offered for the other traces, where one key accepts, edits or rejects it", async () => {
  const cwd = writeRuns();
  const args = ["runs.json", "--store", "store"];
  const { url, kill } = await startEditor(cwd, args);
  const page = await traceTab(url);
  await action(page).fill(lookUp("a"));
  await page.keyboard.press("Control+Enter");
  await page.getByRole("link", { name: "The same fix applies to 3 other traces" }).waitFor();
  await on(page, "b", "q");
  await waiting(page).toEqual(["b", "c", "d"]);
  await page.locator("ins").getByText("order_id").or(page.locator("ins").getByText("_id")).first().waitFor();

  await on(page, "b", "a");
  await on(page, "c", "x");
  await waiting(page).toEqual(["d"]);
  await kill();
  await startEditor(cwd, args, url.port);
  await page.reload();
  await waiting(page).toEqual(["d"]);
  await on(page, "d", "e", "Control+a");
  await page.keyboard.insertText(lookUp("mine"));
  await page.keyboard.press("Control+Enter");
  await page.getByText("No proposal waits").waitFor();

  const saves = readLines(cwd, "store/saves.jsonl");
  expect(saves.map(({ value, rejected }) => value?.origin?.source ?? rejected)).toEqual([
    undefined,
    "like",
    true,
    "like",
  ]);
  const chosen = exported(cwd).map((row) => /order_id\W+(\w+)/.exec(JSON.stringify(row.chosen))[1]);
  expect(chosen.sort()).toEqual(["a", "b", "mine"]);
  expect(readJson(cwd, "out/manifest.json").counts.left_out).toEqual({ "proposal rejected": 1 });
});

async function startSuggested() {
  const cwd = writeRuns({ retried: true });
  expect(tracemend(["suggest", "runs.json", "--out", "proposals"], { cwd }).status).toBe(0);
  const { url } = await startEditor(cwd, ["proposals", "--store", "store"]);
  return { cwd, url };
}

test("what suggest wrote is a queue, in which slips are taken back and a held key decides once", async () => {
  const { cwd, url } = await startSuggested();
  const page = await newTab(url);
  await page.getByRole("button", { name: "4 proposals" }).waitFor();
  await page.keyboard.press("q");
  await on(page, "a", "]");
  await on(page, "b");
  for (let count = 0; count < 3; count++) {
    await page.keyboard.down("x");
    await on(page, "c");
  }
  await page.keyboard.up("x");
  await on(page, "c", "a");
  await waiting(page).toEqual(["a", "d"]);
  await on(page, "d", "z");
  await on(page, "c", "z");
  await on(page, "b", "Escape");
  await page.getByRole("button", { name: "4 proposals" }).waitFor();
  await poll(() => page.locator("#traces .badge").allTextContents()).toEqual(Array(4).fill("To do"));
  expect(exported(cwd)).toEqual([]);
});

test("rejecting an edited proposal leaves no draft, and taking that back brings the edit back", async () => {
  const { url } = await startSuggested();
  const page = await newTab(url);
  const badges = () => poll(() => page.locator("#traces .badge").allTextContents());
  const openQueue = (count) => page.getByRole("button", { name: `${count} proposals` }).click();
  await openQueue(4);
  await on(page, "a", "e", "Control+a");
  await page.keyboard.insertText(lookUp("mine"));
  await page.getByRole("button", { name: "Reject" }).click();
  await page.getByText("with your changes to it").waitFor();
  await on(page, "b", "Escape");
  await badges().toEqual(Array(4).fill("To do"));
  await openQueue(3);
  await on(page, "b", "z");
  await on(page, "a");
  await poll(() => action(page).inputValue()).toContain("mine");
  await page.getByRole("link", { name: "‹ List" }).click();
  await badges().toEqual(["Draft", "To do", "To do", "To do"]);
});

test.each([
  ["light", "draft"],
  [inFirefox ? "light" : "dark", "submission"],
])("in %s, a proposal replaces a person's %s only when they say so", async (colorScheme, kind) => {
  const { cwd, url } = await startSuggested();
  const page = await traceTab(url);
  await page.emulateMedia({ colorScheme });
  await action(page).fill(lookUp("mine"));
  await page.getByRole("link", { name: "1 proposal for this trace" }).waitFor();
  if (kind === "submission") {
    await page.keyboard.press("Control+Enter");
    await on(page, "b");
  }
  const saves = () => readFileSync(join(cwd, "store/saves.jsonl"), "utf8");
  const before = saves();
  await page.getByRole("button", { name: "4 proposals" }).click();
  await page.getByText("You have work of your own on this trace").waitFor();
  await on(page, "a", "a", "]");
  await on(page, "b");
  expect(await findings(page)).toEqual([]);
  await on(page, "b", "[");
  await poll(() => action(page).inputValue()).toContain("mine");
  expect(saves()).toBe(before);

  await page.getByRole("button", { name: "Replace mine with the proposal" }).click();
  await on(page, "a", "a");
  await on(page, "b");
  expect(JSON.stringify(exported(cwd))).not.toContain("mine");
  await on(page, "b", "z");
  await waiting(page).toHaveLength(4);
  expect(exported(cwd).map((row) => JSON.stringify(row).includes("mine"))).toEqual(
    kind === "draft" ? [] : [true],
  );
});

async function askingModel(script, args) {
  const model = await scriptedModel(script);
  onTestFinished(model.close);
  const cwd = scratch();
  const flags = ["--store", "store", "--model", "scripted", "--base-url", model.baseUrl];
  const page = await traceTab((await startEditor(cwd, [shopFile("runs.jsonl"), ...args, ...flags])).url);
  await on(page, "broken-mug", "m");
  await page.keyboard.type("Refund only the mug.\n");
  return { cwd, page, model };
}

test("a model writes the fix from a note, and the environment gives its verdict", async () => {
  const mug = call("refund_item", { order_id: "A-1001", item: "mug" });
  const fix = { step: 1, reason: "The <i>kettle</i> is fine.", fix: "replace", call: mug };
  const { cwd, page, model } = await askingModel(() => JSON.stringify(fix), ["--env", shopFile("env.yaml")]);
  await page.getByText("Passes the verifier").waitFor();
  await page.getByText("From scripted").waitFor();
  expect(JSON.stringify(model.requests[0].body)).toContain("Refund only the mug.");
  expect(await page.locator("i").count()).toBe(0);
  await on(page, "broken-mug", "a");
  await page.getByText("No proposal waits").waitFor();
  expect(readLines(cwd, "store/saves.jsonl")).toMatchObject([
    { value: { origin: { source: "model", model: "scripted" }, replay: { verdict: { passed: true } } } },
  ]);
});

test("a proposal that the verifier failed takes a second key", async () => {
  const fix = {
    step: 1,
    reason: "Look again.",
    fix: "replace",
    call: call("get_order", { order_id: "A-1001" }),
  };
  const { cwd, page } = await askingModel(() => JSON.stringify(fix), ["--env", shopFile("env.yaml")]);
  await page.getByText("Fails the verifier").waitFor();
  await on(page, "broken-mug", "a");
  await page.getByRole("button", { name: "Submit anyway" }).waitFor();
  expect(readLines(cwd, "store/saves.jsonl")).toEqual([]);
});

test("a model needs no environment, and its refusal is shown with the note kept", async () => {
  const { page } = await askingModel(() => ({ status: 401, body: { error: { message: "bad key" } } }), []);
  await page.getByRole("dialog").getByText("No proposal:").waitFor();
  expect(await page.getByRole("dialog").getByRole("textbox").inputValue()).toBe("Refund only the mug.");
  expect(await findings(page)).toEqual([]);
});
