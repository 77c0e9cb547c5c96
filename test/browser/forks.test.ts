import axe from "axe-core";
import { describe, expect, test } from "vitest";
import { editorBox } from "../support/editor-box.js";
import { mountEditor, page, usePage } from "./editor-page.js";

const call = (name) => ({ id: name, type: "function", function: { name, arguments: "{}" } });
const chat = {
  tools: ["look", "refund"].map((name) => ({ name, parameters: { type: "object" } })),
  messages: [
    { role: "user", content: "Refund me." },
    { role: "assistant", tool_calls: [call("look")] },
    { role: "tool", tool_call_id: "look", content: "Paid." },
    { role: "assistant", tool_calls: [call("refund")] },
    { role: "tool", tool_call_id: "refund", content: "Refunded." },
    { role: "assistant", content: "It is refunded." },
    { role: "user", content: "Thanks." },
    { role: "assistant", content: "Goodbye." },
  ],
};

usePage({ viewport: { width: 1100, height: 2000 } });

const mount = (settings, trace = chat) => mountEditor(trace, { format: "trl", ...settings });
const box = (name) => editorBox(page, name);
const card = (name) => page.getByRole("group", { name, exact: true });
const button = (name, within) => (within ? card(within) : page).getByRole("button", { name, exact: true });
const press = (name, within) => button(name, within).click();
const texts = (selector) => page.locator(selector).allTextContents();
const outdated = () => texts(".card.outdated h3");
const submitted = () => page.evaluate(() => window.submitted);
const unused = () => page.evaluate(() => editor.unusedEdits().map(({ change }) => change.op));
const LOOK = '{"name": "look", "arguments": {"again": true}}';

/** What Preview says of the rows, and its two sides with the layout taken out. */
async function preview(format) {
  await press("Preview");
  if (format) await page.getByRole("dialog").getByLabel("Rows for").selectOption(format);
  const side = async (name) => (await texts(`.${name} .text`)).map((text) => text.replace(/\s+/g, " "));
  const shown = { rows: (await texts(".rows"))[0], good: await side("chosen"), bad: await side("rejected") };
  await press("Close");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  return shown;
}
const REFUND = '{ "name": "refund", "arguments": {} }';

describe("behind a deleted call", () => {
  test("the later turns are outdated, and Submit says what to do", async () => {
    await mount();
    await press("Delete", "Step 2");
    expect(await outdated()).toEqual(["Step 3", "Final answer"]);
    expect(await preview()).toEqual({ rows: "It gives 1 KTO row.", good: [], bad: [REFUND] });
    for (const format of ["trajectory", "openai", "llama-factory", "axolotl", "contracts"])
      expect((await preview(format)).good).toEqual([]);
    await press("Submit");
    expect(await submitted()).toEqual([]);
    expect(await page.getByRole("alert").textContent()).toMatch(/Step 2, deleted.*Rewrite step 3/);
  });

  test("Keep lifts one turn, and the rest can be said to hold", async () => {
    await mount();
    await press("Delete", "Step 2");
    await press("Keep", "Step 3");
    expect(await outdated()).toEqual(["Final answer"]);
    expect(await preview()).toMatchObject({ good: ["It is refunded."], bad: [REFUND] });
    await press("Do not keep");
    await press("The rest still holds");
    expect(await outdated()).toEqual([]);
    await press("Submit");
    expect((await submitted())[0].kept).toEqual([{ step: 2, rest: true }]);
    await press("Delete", "Step 1");
    expect(await outdated()).toEqual(["Step 3", "Final answer"]);
  });

  test("a rewritten turn is chosen, and the answer can be rewritten whatever the options say", async () => {
    await mount({ options: { editFinalAnswer: false } });
    expect(await box("Final answer").count()).toBe(0);
    await press("Delete", "Step 2");
    await box("Step 3, message").fill("I cannot.");
    await page.getByLabel("It is still true").check();
    await box("Final answer").fill("Sorry.");
    expect(await preview()).toEqual({
      rows: "It gives 2 SFT rows, 1 pair, 3 KTO rows.",
      good: ["I cannot.", "Sorry."],
      bad: [REFUND],
    });
  });
});

describe("a turn of another kind", () => {
  test("a message over a call is answered by the user", async () => {
    await mount();
    await box("Step 2, action").open();
    await press("Write a message instead", "Step 2");
    await page.keyboard.type("Refund all of it?");
    expect(await texts(".badge.edited")).toEqual(["Now a message"]);
    expect(await texts("ins")).toEqual(["Refund all of it?"]);
    expect(await page.getByLabel("It is still true").count()).toBe(0);
    expect(await preview()).toMatchObject({ good: ["Refund all of it?"], bad: [REFUND] });
    await press("Write the user's reply");
    await page.keyboard.type("Yes.");
    expect(await box("Step 2, user's reply").inputValue()).toBe("Yes.");
    expect([await texts(".row-end"), await outdated()]).toEqual([[], ["Step 3", "Final answer"]]);
  });

  test("a call over a message is checked against the tools, and answered by its tool", async () => {
    await mount();
    await box("Step 3, message").open();
    await press("Make a call instead", "Step 3");
    await page.keyboard.type("lok");
    expect(await texts(".field .fault")).toEqual([expect.stringContaining('no tool called "lok"')]);
    await box("Step 3, message").fill(LOOK);
    await press("Write the tool's result");
    await page.keyboard.type("Open.");
    expect(await texts(".badge.edited")).toEqual(["Now a call", "Edited"]);
    expect(await preview()).toMatchObject({
      good: ['{ "name": "look", "arguments": { "again": true } }'],
      bad: ["It is refunded."],
    });
  });
});

test("one of several calls is removed with its result, and the recorded turn is the rejected side", async () => {
  const [request, , looked, , refunded] = chat.messages;
  const both = { role: "assistant", content: "At once.", tool_calls: [call("refund"), call("look")] };
  await mount({}, { ...chat, messages: [request, both, refunded, looked] });
  await box("Step 1, action").open();
  await press("Remove this call");
  expect(await box("New step before step 1, observation").inputValue()).toBe("Paid.");
  const look = '{ "name": "look", "arguments": {} }';
  expect(await preview()).toMatchObject({ good: [`At once. ${look}`], bad: [`At once. ${REFUND} ${look}`] });
  await press("Undo");
  expect(await page.evaluate(() => editor.value().edits)).toEqual([]);
});

test("after End here, new steps and a new answer follow", async () => {
  await mount();
  await press("End here", "Step 1");
  expect([(await preview()).good, await unused()]).toEqual([[], ["cut"]]);
  await press("Write on with a new step");
  await box("New step at the end, action").fill("Is it used?");
  await box("New step at the end, observation").fill("Yes.");
  await press("Write a new answer");
  await page.keyboard.type("Then I cannot.");
  expect((await texts(".card h3")).slice(0, 3)).toEqual([
    "Step 1",
    "New step at the end",
    "New final answer",
  ]);
  expect(await preview()).toMatchObject({ good: ["Is it used?", "Then I cannot."], bad: [REFUND] });
  await press("Submit");
  expect(await submitted()).toHaveLength(1);
});

test.each([
  ["changed", () => box("Step 1, action").fill('{"name": "refund", "arguments": {}}')],
  ["reset", () => press("Reset action")],
])("a rewritten result and the kept turns are asked for again once the action is %s", async (_, change) => {
  await mount();
  await box("Step 1, action").fill(LOOK);
  await press("Rewrite it", "Step 1");
  await box("Step 1, observation").fill("Unpaid.");
  await press("The rest still holds", "Step 2");
  expect([await texts(".row-end"), await outdated()]).toEqual([[], []]);
  await change();
  expect(await texts(".row-end")).toHaveLength(1);
  expect(await box("Step 1, observation").inputValue()).toBe("Unpaid.");
  await press("It is still true");
  expect([await texts(".row-end"), await outdated()]).toEqual([[], ["Step 2", "Step 3", "Final answer"]]);
});

describe("the preview and the question are those of the picked format", () => {
  test("an edit of only a result gives no pair", async () => {
    await mount({ options: { editableFields: ["observation"] } });
    await box("Step 1, observation").fill("Unpaid.");
    await page.getByText("1 edit will not be learned").waitFor();
    expect([(await preview()).rows, await unused()]).toEqual([
      "It gives no row in this format.",
      ["replace"],
    ]);
    expect([(await preview("trajectory")).rows, await unused()]).toEqual(["It gives 1 SFT row.", []]);
  });

  test("deleting the only step gives no pair", async () => {
    await mount({ format: "trajectory" }, { task: "Go.", steps: [{ action: "rm x", observation: "gone" }] });
    await press("Delete");
    expect([(await preview()).rows, await unused()]).toEqual(["It gives no row in this format.", ["delete"]]);
    expect(await preview("trl")).toEqual({ rows: "It gives 1 KTO row.", good: [], bad: ["Action: rm x"] });
  });

  test("an edit behind a step that is labelled invalid is asked about, where the format cannot mask that", async () => {
    const labels = { steps: [{ step: 1, valid: false }] };
    await mount({
      format: "trajectory",
      options: { editFinalAnswer: true, stepLabels: true },
      value: { labels },
    });
    await box("Final answer").fill("Bye.");
    await press("Submit");
    expect([await submitted(), await unused()]).toEqual([[], ["replace"]]);
    await page.getByLabel("Rows for").selectOption("openai");
    await press("Submit");
    expect([(await submitted()).length, await unused()]).toEqual([1, []]);
  });
});

test.each(["light", "dark"])("axe finds nothing behind a fork in the %s theme", async (theme) => {
  await mount({ theme });
  await press("Delete", "Step 2");
  await press("Keep", "Step 3");
  await page.addScriptTag({ content: axe.source });
  const findings = () =>
    page.evaluate(async () =>
      (await window.axe.run(".tracemend-editor")).violations.map(({ id, nodes }) => [id, nodes[0].html]),
    );
  expect(await findings()).toEqual([]);
  await press("Preview");
  expect(await findings()).toEqual([]);
});
