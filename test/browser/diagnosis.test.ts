import axe from "axe-core";
import { expect, test } from "vitest";
import { mountEditor, page, usePage } from "./editor-page.js";

const call = (name, given) => ({ name, arguments: given });
const LOOK = { action: call("get_order", { order: "A-1001" }), observation: "A mug and a kettle." };
const REFUND = call("refund_item", { order: "A-1001", item: "mug" });
const MAIL = call("send_mail", { text: "<b>Sorry</b>" });
const task = "Refund the mug of order A-1001.";
const failed = {
  id: "failed",
  task,
  steps: [
    LOOK,
    LOOK,
    { action: call("get_order", { order: "Z-99887" }), observation: "Error: no such order" },
    { action: call("refund_item", { order: "A-1001", item: "kettle" }), observation: "Refunded." },
  ],
  final_answer: "It is refunded.",
  success: false,
  reward: 0,
};
const judged = { ...failed, goal: "Get 9.00 back.", expected_actions: [REFUND, MAIL] };
const passing = {
  id: "good",
  task,
  steps: [LOOK, { action: REFUND, observation: "Refunded." }, { action: MAIL, observation: "Sent." }],
  final_answer: "Done.",
};

usePage({ viewport: { width: 1300, height: 800 } });

const texts = (selector) => page.locator(selector).allTextContents();
const button = (name) => page.getByRole("button", { name, exact: true });
const focused = () => page.locator(".trace :focus").textContent();
const outline = () => page.locator(".lines button").evaluateAll((all) => all.map(({ title }) => title));
const edits = async () =>
  (await page.evaluate(() => editor.value().edits)).map(({ op, step, text }) => [op, step, JSON.parse(text)]);
const MENDED = [
  ["replace", 3, REFUND],
  ["insert", 4, { action: MAIL }],
];

async function mount(record, settings) {
  await mountEditor(record, settings);
  await page.evaluate(() => editor.focus());
}

async function keys(...pressed) {
  for (const key of pressed) await page.keyboard.press(key);
}

test("the outline marks each step in words and by shape, and shows what is edited", async () => {
  await mount(failed);
  expect(await outline()).toEqual([
    "Step 1, get_order",
    "Step 2, get_order. Repeats step 1",
    "Step 3, get_order. Failed. Stands nowhere earlier: Z-99887",
    "Step 4, refund_item. Likeliest fault. Changes something",
    "Final answer",
  ]);
  const glyphs = await page.locator(".lines .sign").evaluateAll((all) => all.map((it) => it.dataset.glyph));
  expect(new Set(glyphs).size).toBe(5);
  await button("Step 2, get_order. Repeats step 1").click();
  await keys("d");
  expect((await outline())[1]).toBe("Step 2, get_order. Edited");
});

test("the outline follows the reader through a long trace", async () => {
  await mount({ task, steps: Array.from({ length: 200 }, (_, at) => `echo ${at}`) });
  const current = page.locator(".lines [aria-current]");
  await keys("End");
  await expect.poll(() => current.getAttribute("title"), { timeout: 15_000 }).toBe("Step 200, echo");
  expect((await current.boundingBox()).y).toBeLessThan(800);
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(() => current.getAttribute("title"), { timeout: 15_000 }).toBe("Step 1, echo");
});

test("the head has the verdict, the goal and the expected calls, each of which takes one click", async () => {
  await mount(judged);
  expect(await page.locator(".head").innerText()).toMatch(/The run failed\sreward 0[^]*Get 9.00 back/);
  expect(await texts(".head li .badge")).toEqual(["Differs", "Missing"]);
  await button("Use its arguments").click();
  await button("Insert it").click();
  expect(await edits()).toEqual(MENDED);
  expect(await page.locator(".offer, b").count()).toBe(0);
  await keys("Control+z");
  expect([await edits(), await button("Insert it").count()]).toEqual([[MENDED[0]], 1]);
});

test("one key goes to the fault and says why, and one more takes the expected call", async () => {
  await mount(judged);
  await keys("f");
  expect(await focused()).toBe("Step 4");
  expect(await texts(".suspect")).toEqual([expect.stringContaining('item is "kettle", not "mug"')]);
  await keys("t", "i", "Escape", "t");
  expect(await edits()).toEqual([MENDED[0], ["insert", 3, { action: MAIL }]]);
});

test("F goes on to the other unmet expectations, and a taken value from nowhere is asked about", async () => {
  const lookUp = call("get_user", { id: "U-7" });
  const cancel = call("cancel_order", { order: "Q-55123" });
  await mount({
    ...failed,
    steps: [{ action: lookUp, observation: "Ada" }, failed.steps[3]],
    expected_actions: [cancel],
  });
  await keys("f", "f");
  expect(await focused()).toBe("Final answer");
  await keys("t");
  expect(await texts(".inserted .action .text")).toEqual(['cancel_order(order: "Q-55123")']);
  expect(await texts(".unfounded strong")).toEqual(["Q-55123"]);
  await keys("Control+Enter");
  expect(await page.evaluate(() => [editor.unusedEdits(), submitted])).toEqual([[], []]);

  await keys("Home", "Enter", "Control+a");
  await page.keyboard.insertText(JSON.stringify(call("list_orders", { id: "U-7" })));
  await keys("Alt+ArrowDown", "Control+a");
  await page.keyboard.insertText("Q-55123");
  await page.locator(".unfounded").waitFor({ state: "hidden" });
});

test("a taken call that no longer does what the agent said is asked about, until the message is mended", async () => {
  const refund = { name: "refund_item", arguments: JSON.stringify({ order: "A-1001", item: "kettle" }) };
  const messages = [
    { role: "user", content: task },
    { role: "assistant", content: "Shall I refund the kettle?" },
    { role: "user", content: "Yes." },
    { role: "assistant", tool_calls: [{ id: "c", type: "function", function: refund }] },
    { role: "tool", tool_call_id: "c", content: "Refunded." },
  ];
  await mount({ messages, success: false, expected_actions: [REFUND] });
  await keys("f", "t");
  await expect
    .poll(() => texts(".announced"))
    .toEqual([expect.stringMatching(/^Step 1 tells the user kettle/)]);
  await keys("Control+Enter");
  expect(await page.evaluate(() => [editor.unusedEdits(), submitted])).toEqual([[], []]);

  await keys("Home", "Enter", "Control+a");
  await page.keyboard.insertText("Shall I refund the mug?");
  await page.locator(".announced").waitFor({ state: "hidden" });
});

test("a call that is typed into a new message becomes a call", async () => {
  await mount({ ...failed, steps: [LOOK, { action: "Anything else?", observation: "No." }] });
  await keys("Shift+I");
  await page.getByRole("textbox", { name: "New step at the end, action" }).fill(JSON.stringify(REFUND));
  expect(await edits()).toEqual([["insert", 2, { action: REFUND }]]);
});

test("calls that were made as expected share one line", async () => {
  const looks = ["A-1", "A-2", "A-3"].map((order) => call("get_order", { order }));
  const steps = looks.map((action) => ({ action, observation: "Found." }));
  await mount({ ...failed, steps, expected_actions: [...looks, REFUND] });
  expect(await texts(".head li .line")).toEqual([
    expect.stringContaining("refund_item"),
    "3 calls, in steps 1, 2, 3",
  ]);
});

test("the step that a replay's search found comes first", async () => {
  await mount(failed);
  await page.evaluate((record) => {
    const run = library.runDigest(library.revise(library.parseTrace(record), []).revision);
    const search = { model: "small", from_start: { passed: 3, of: 4 }, steps: [], lost_at: 2 };
    editor.setValue({ replay: { run, status: "replayed", calls: 4, search } });
  }, failed);
  await keys("f");
  expect([await focused(), (await texts(".suspect"))[0]]).toEqual([
    "Step 3",
    expect.stringContaining("passed 3 of 4"),
  ]);
  await keys("d", "f");
  expect(await focused()).toBe("Step 4");
});

test("a passing run stands beside the steps, with its first difference marked and its calls to take", async () => {
  await mount(failed, { passingRuns: [passing] });
  await keys("p");
  expect(await focused()).toBe("Step 4");
  expect(await texts(".passing.first :is(del, ins)")).toEqual(['"kettle"', '"mug"']);
  const [own, other] = await Promise.all(
    [".card-main:has(:focus)", ".passing.first"].map((selector) => page.locator(selector).boundingBox()),
  );
  expect([other.y, other.x > own.x + own.width]).toEqual([own.y, true]);
  await keys("t", "j", "t");
  expect(await edits()).toEqual(MENDED);
  await keys("p");
  expect(await page.locator(".passing").count()).toBe(0);
});

test.each([{ hideOutcome: true }, { askOutcome: true }])(
  "with %j nothing gives the outcome away",
  async (options) => {
    const shown = async (record, settings) => {
      await mount(record, { options, ...settings });
      await keys("f", "p");
      return page.locator(".editor").innerHTML();
    };
    const unjudged = await shown({ ...failed, success: undefined, reward: undefined });
    const run = await page.evaluate(
      (record) => library.runDigest(library.revise(library.parseTrace(record), []).revision),
      judged,
    );
    const replay = { run, status: "replayed", calls: 4, verdict: { passed: false, reward: 0 } };
    expect(await shown(judged, { passingRuns: [passing], value: { replay } })).toBe(unjudged);
    expect((await page.evaluate(() => editor.value())).replay).toEqual(replay);
    expect(unjudged).toContain("Changes something");
  },
);

test("a step's own reward is shown, unless the outcome is hidden", async () => {
  const record = { id: "a", task: "List.", steps: [{ action: "ls", observation: "a.txt", reward: 0.125 }] };
  for (const hideOutcome of [false, true]) {
    await mount(record, { options: { hideOutcome } });
    expect((await page.locator(".editor").innerHTML()).includes("0.125")).toBe(!hideOutcome);
  }
});

test.each([
  ["light", 1300],
  ["dark", 1300],
  ["dark", 400],
])("axe finds nothing in the %s theme at a width of %i, and nothing sticks out", async (theme, width) => {
  await page.setViewportSize({ width, height: 2400 });
  await mount(judged, { theme, passingRuns: [passing] });
  await keys("p", "k", "k", "Enter");
  await page.addScriptTag({ content: axe.source });
  const { violations } = await page.evaluate(() => window.axe.run(".tracemend-editor"));
  expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
});
