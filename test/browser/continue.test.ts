import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { readLines, scratch, tracemend } from "../support/command.js";
import { startEditor } from "../support/edit-server.js";
import { editorBox } from "../support/editor-box.js";
import { findings, traceTab, useBrowser } from "../support/editor-tab.js";
import { calling, inTurn, scriptedModel } from "../support/scripted-model.js";
import { call, shopFile } from "../support/shop.js";

useBrowser();

const MUG = { order_id: "A-1001", item: "mug" };
const box = (page, name) => editorBox(page, name);
const button = (page, name) => page.getByRole("button", { name, exact: true });
const said = (page, text) => page.locator(".bar").getByText(text).waitFor();

/** The example shop, in whose first run a person has changed step 1, so that the refund is the model's to make. */
async function start(script, { args = [], first = undefined } = {}) {
  const model = await scriptedModel(script);
  onTestFinished(model.close);
  const cwd = scratch();
  const { url, output } = await startEditor(cwd, [
    ...args,
    "--model",
    "scripted",
    "--base-url",
    model.baseUrl,
  ]);
  expect(output).toContain("Each Continue asks scripted for at most 20 turns.");
  const page = await traceTab(url);
  await box(page, "Step 1, action").fill(JSON.stringify(call("list_orders", { customer_id: "c-17" })));
  await first?.(page);
  await button(page, "Continue").click();
  return { page, model, cwd };
}

/** Submits, and gives the edits and what TRL's rows learn. */
async function submit(page, cwd) {
  await button(page, "Submit").click();
  await page.getByText("1 of 4 submitted").or(button(page, "Submit anyway")).waitFor();
  if (await button(page, "Submit anyway").isVisible()) await button(page, "Submit anyway").click();
  await page.getByText("1 of 4 submitted").waitFor();
  expect(tracemend(["export", "shop-edits", "--out", "data", "--format", "trl"], { cwd }).status).toBe(0);
  const learned = readLines(join(cwd, "data"), "trajectory_sft.jsonl").flatMap(({ completion }) =>
    completion.map((turn) => turn.tool_calls?.[0].function.name ?? turn.content),
  );
  return { ...readLines(cwd, "shop-edits/saves.jsonl").at(-1).value, learned };
}

test("one fix becomes a whole run that passes, with the model's turns marked", async () => {
  const { page, cwd } = await start(inTurn(1, calling("refund_item", MUG), "The mug is refunded."));
  await said(page, "The model wrote 2 turns.");
  await said(page, "Passed.");
  expect(await page.getByText("By the model").count()).toBe(2);
  expect(await box(page, "New step at the end, observation").inputValue()).toContain('"cents":900');
  expect(await findings(page)).toEqual([]);
  const { replay, learned } = await submit(page, cwd);
  expect(replay).toMatchObject({ verdict: { passed: true }, continuation: { model: "scripted" } });
  expect(learned).toEqual(["list_orders", "refund_item", "The mug is refunded."]);
});

test("words stream in, and Stop keeps the finished turns and frees the trace", async () => {
  const script = [
    calling("refund_item", MUG),
    { text: "<i>The mug is</i> on its way", hangs: true },
    "Refunded.",
  ];
  const { page, model } = await start((_, number) => script[number]);
  await said(page, "<i>The mug is</i>");
  await button(page, "Stop").click();
  await said(page, "The model was stopped");
  expect(await page.getByText("By the model").count()).toBe(1);
  await button(page, "Continue").click();
  await said(page, "Passed.");
  expect(model.requests).toHaveLength(3);
});

test("typing stops the model, and the typed text stays", async () => {
  const { page } = await start(() => ({ text: "Let me think about that", hangs: true }));
  await said(page, "Let me");
  await box(page, "Step 1, action").fill(JSON.stringify(call("list_orders", { customer_id: "c-42" })));
  await said(page, "The model was stopped");
  await button(page, "Run").click();
  await said(page, "Real results");
  expect(await box(page, "Step 1, observation").inputValue()).toContain("A-1003");
});

test("a person answers as the user, and of a failed run only the accepted turn is learned", async () => {
  const { page, model, cwd } = await start(inTurn(1, "Which item?", "I cannot help."));
  await box(page, "Answer as the user").fill("The mug.");
  await button(page, "Send").click();
  await expect.poll(() => box(page, "Final answer").inputValue()).toBe("I cannot help.");
  await said(page, "Failed.");
  expect(model.requests[1].body.messages.at(-1)).toEqual({ role: "user", content: "The mug." });
  expect(await box(page, "Answer as the user").inputValue()).toBe("");
  await button(page, "Accept").first().click();
  const { edits, learned } = await submit(page, cwd);
  expect(edits.find(({ op }) => op === "insert")).toMatchObject({
    writer: "model",
    accepted: true,
    resultWriter: "person",
  });
  expect(learned).toEqual(["list_orders", "Which item?"]);
});

test.each([
  ["the simulated user answers", false, "The model wrote 3 turns."],
  ["a person can take the simulated user's place", true, "The model wrote 1 turn."],
])("%s", async (_, playsUser, words) => {
  const folder = scratch();
  const withUser = `import * as shop from ${JSON.stringify(pathToFileURL(shopFile("shop.js")))};
    export const start = () => ({
      ...shop.start(),
      reply: ({ messages }) => (messages.at(-1).content === "Which item?" ? "The mug." : ""),
    });`;
  writeFileSync(join(folder, "user.mjs"), withUser);
  writeFileSync(join(folder, "env.yaml"), "module: ./user.mjs\ndisposable: true\n");
  const { page } = await start(inTurn(1, "Which item?", calling("refund_item", MUG), "Refunded."), {
    args: [shopFile("runs.jsonl"), "--env", join(folder, "env.yaml")],
    first: (page) => page.getByLabel("I answer as the user").setChecked(playsUser),
  });
  await said(page, words);
});

test("an edited turn is the person's, and Write again replaces what follows it", async () => {
  const script = [calling("refund_item", { ...MUG, item: "kettle" }), "Kettle refunded.", "Mug refunded."];
  const { page, cwd } = await start((_, number) => script[number]);
  await said(page, "Failed.");
  await button(page, "Accept").last().click();
  await box(page, "New step at the end, action").fill(JSON.stringify(call("refund_item", MUG)));
  expect([await page.getByText("By the model").count(), await button(page, "Do not accept").count()]).toEqual(
    [1, 0],
  );
  await button(page, "Write again").click();
  await said(page, "Passed.");
  const { edits, learned } = await submit(page, cwd);
  expect(edits.find(({ op }) => op === "insert").writer).toBeUndefined();
  expect(learned).toEqual(["list_orders", "refund_item", "Mug refunded."]);
});

test.each([
  [{ status: 401, body: { error: { message: "no key" } } }, "The model failed."],
  [calling("refund_item", "{not json"), "Its next call was not valid"],
  [{ refusal: "Not that." }, "It refused to go on. Not that."],
])("%j is named, and the edit stays", async (turn, words) => {
  const { page } = await start(() => turn);
  await said(page, words);
  expect(await box(page, "Step 1, action").inputValue()).toContain("list_orders");
  expect(await page.getByText("By the model").count()).toBe(0);
  expect(await page.getByText("The recorded run ends here").count()).toBe(0);
});
