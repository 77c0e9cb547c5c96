import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inFirefox } from "../support/browser.js";
import { readLines, scratch } from "../support/command.js";
import { startEditor } from "../support/edit-server.js";
import { editorBox } from "../support/editor-box.js";
import { findings, traceTab, useBrowser } from "../support/editor-tab.js";
import { faultyFile } from "../support/environments/set-up.js";
import { call, chatOf } from "../support/shop.js";

useBrowser();

const box = (page, name) => editorBox(page, name);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const card = (page, name) => page.getByRole("group", { name, exact: true });
const said = (page, text) => page.locator(".bar").getByText(text).waitFor();
const typeCall = (page, step, ...made) =>
  box(page, `Step ${step}, action`).fill(JSON.stringify(call(...made)));

/** The editor on one chat, with the counting server as its environment. */
async function start(calls, settings = { disposable: true, flags: ["--reset"] }) {
  const [cwd, environment] = [scratch(), faultyFile(settings)];
  writeFileSync(join(cwd, "runs.json"), JSON.stringify([chatOf(calls)]));
  const args = ["runs.json", "--env", environment.path];
  const server = await startEditor(cwd, args);
  const made = () => environment.logged("call").filter((name) => name !== "tracemend_reset");
  return { cwd, args, server, made, page: await traceTab(server.url) };
}

async function submitted(page, cwd, store) {
  await page.getByText("1 of 4 submitted").or(page.getByText("1 of 1 submitted")).waitFor();
  return readLines(cwd, `${store}/saves.jsonl`).at(-1).value;
}

test.each(inFirefox ? ["light"] : ["light", "dark"])(
  "a newcomer mends the example's call, presses Run and sees it pass, in %s",
  async (colorScheme) => {
    const cwd = scratch();
    const page = await traceTab((await startEditor(cwd, [])).url);
    await page.emulateMedia({ colorScheme });
    await page.getByText('change "kettle" to "mug" in step 2').waitFor();
    expect(await card(page, "Step 2").getByRole("button", { name: /^Run/ }).count()).toBe(0);
    await typeCall(page, 2, "refund_item", { order_id: "A-1001", item: "mug" });
    await press(page, "Run: Step 2, action");
    await said(page, "Passed.");
    await card(page, "Step 2").getByText("From the environment").waitFor();
    await said(page, "A pass does not vouch for 1 outdated turn");
    expect(await findings(page)).toEqual([]);

    await box(page, "Final answer").fill("I have refunded 9.00 for the mug.");
    expect(await page.locator(".verdict").count()).toBe(0);
    await press(page, "Verify");
    await said(page, "Passed.");
    await page.reload();
    await said(page, "Passed.");
    await press(page, "Submit");
    const { edits, replay } = await submitted(page, cwd, "shop-edits");
    expect(edits[1]).toMatchObject({ writer: "environment", text: expect.stringContaining('"cents":900') });
    expect(replay).toMatchObject({ status: "replayed", verdict: { passed: true, reward: 1 } });
    await page.locator("#filter").fill("verdict=passed");
    await expect.poll(() => page.locator("#traces .badge").allTextContents()).toEqual(["✓ Verified"]);
  },
);

test("a repair that fails is asked about once, and saved with its verdict", async () => {
  const cwd = scratch();
  const page = await traceTab((await startEditor(cwd, [])).url);
  await typeCall(page, 2, "refund_item", { order_id: "A-1001", item: "teapot" });
  await page.keyboard.press("Alt+Enter");
  await said(page, "A-1001 ✗");
  await press(page, "Submit");
  await press(page, "Submit anyway");
  expect((await submitted(page, cwd, "shop-edits")).replay.verdict.passed).toBe(false);
});

test("later results that change get a diff, and calls are repeated only after a write", async () => {
  const { page, made } = await start([
    ["add", {}, "1"],
    ["chatter", {}, "fine"],
    ["count", {}, "1"],
  ]);
  await typeCall(page, 2, "count", { try: 1 });
  await press(page, "Run");
  await said(page, "Ran 3 calls");
  await typeCall(page, 2, "count", { try: 2 });
  await press(page, "Run");
  await said(page, "Ran 1 call; 2 had run already");
  expect(made()).toEqual(["add", "count", "count", "count"]);

  await typeCall(page, 2, "add");
  await press(page, "Run");
  await said(page, "Later results that changed");
  expect(await card(page, "Step 3").locator("del, ins").allTextContents()).toEqual(["1", "2"]);
  await press(page, "Undo");
  expect(await page.getByText("From the environment").count()).toBe(0);

  await typeCall(page, 2, "count", { try: 3 });
  await press(page, "Run");
  await said(page, "Real results");
  expect(await box(page, "Step 2, observation").inputValue()).toBe("1");
});

test("a new step gets its real result", async () => {
  const { page } = await start([["count", {}, "0"]]);
  await press(page, "Insert before");
  await box(page, "New step before step 1, action").fill(JSON.stringify(call("add")));
  await press(page, "Run: New step before step 1");
  await said(page, "New step, add");
  expect(await box(page, "New step before step 1, observation").inputValue()).toBe("1");
  expect(await box(page, "Step 1, observation").inputValue()).toBe("1");
});

test("a typed result that is wrong is shown beside the real one, which takes its place on request", async () => {
  const { page } = await start([["count", {}, "0"]]);
  await typeCall(page, 1, "add");
  await press(page, "Rewrite it");
  await box(page, "Step 1, observation").fill("7");
  await press(page, "Run");
  await said(page, "A typed result is not the real one");
  expect(await page.locator(".disputed").locator("del, ins").allTextContents()).toEqual(["7", "1"]);
  expect(await box(page, "Step 1, observation").inputValue()).toBe("7");
  await press(page, "Use the real result");
  await said(page, "Real results");
  expect(await box(page, "Step 1, observation").inputValue()).toBe("1");
});

test("drift is shown with its diff, and gives no result", async () => {
  const { page } = await start([
    ["count", {}, "5"],
    ["count", {}, "5"],
  ]);
  await typeCall(page, 2, "add");
  await press(page, "Run");
  await said(page, "drifted");
  expect(await card(page, "Step 1").locator("del, ins").allTextContents()).toEqual(["5", "0"]);
  expect(await page.getByText("From the environment").count()).toBe(0);
  expect(await findings(page)).toEqual([]);
});

test.each([
  ["crash", "out of cheese"],
  ["hang", "raise timeout"],
  ["large", "max_result_bytes"],
])("a tool's %s is named, the edit stays, and the next Run works", async (tool, words) => {
  const settings = { disposable: true, max_result_bytes: 1000, ...(tool === "hang" && { timeout: 5 }) };
  const { page } = await start([["count", {}, "0"]], settings);
  await typeCall(page, 1, tool);
  await press(page, "Run");
  await said(page, words);
  await said(page, "The environment failed.");
  expect(await box(page, "Step 1, action").inputValue()).toContain(tool);
  expect(await page.getByText("From the environment").count()).toBe(0);
  await typeCall(page, 1, "add");
  await press(page, "Run");
  await said(page, "Real results");
});

test("where a later call may not run, the changed one still can", async () => {
  const calls = [
    ["chatter", {}, "fine"],
    ["add", {}, "1"],
  ];
  const { page, made } = await start(calls, {});
  await typeCall(page, 1, "count");
  await press(page, "Run: Step 1, action");
  await said(page, "disposable: true");
  await press(page, "Run only as far as your call");
  await said(page, "Later calls were not run");
  expect(await box(page, "Step 1, observation").inputValue()).toBe("0");
  expect(made()).toEqual(["count"]);
});

test("a broken call is not sent, and a server that is down loses nothing", async () => {
  const { page, made, server, cwd, args } = await start([["count", {}, "0"]]);
  await box(page, "Step 1, action").fill('{"name": "add", ');
  await press(page, "Run");
  await said(page, "Step 1, action:");
  await typeCall(page, 1, "add");
  await server.kill();
  await press(page, "Run");
  await said(page, "The server does not answer");
  expect(made()).toEqual([]);
  await startEditor(cwd, args, server.url.port);
  await press(page, "Run");
  await said(page, "Real results");
});
