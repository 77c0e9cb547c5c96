import { expect, test } from "vitest";
import { inFirefox } from "../support/browser.js";
import { editorBox } from "../support/editor-box.js";
import { mountEditor, page, usePage } from "./editor-page.js";

const call = { name: "book", arguments: '{"guests": 2, "table": "round_one"}' };
const chat = {
  messages: [
    { role: "system", content: "You take bookings." },
    { role: "user", content: "A table, please." },
    { role: "assistant", content: "For how many guests, and for how long?" },
    { role: "user", content: "Four." },
    {
      role: "assistant",
      reasoning_content: "They want a table.",
      content: "One moment.",
      tool_calls: [{ id: "1", type: "function", function: call }],
    },
    { role: "tool", tool_call_id: "1", content: `${"Booked. ".repeat(200)}The end.` },
    { role: "assistant", content: "It is booked." },
  ],
};

usePage({ viewport: { width: 1200, height: 900 } });

const texts = (selector) => page.locator(selector).allTextContents();
const value = () => page.evaluate(() => editor.value());
const openable = () => page.locator(".pencil").evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
async function keys(...pressed) {
  for (const key of pressed) await page.keyboard.press(key);
}

test("a trace shows each text once, with its speaker, and no box or control until it is wanted", async () => {
  await mountEditor(chat);
  expect(await texts(".speaker")).toEqual([
    "Task",
    "Agent",
    "User",
    "Reasoning",
    "Thought",
    "Call",
    "Result",
    "Agent",
  ]);
  expect(await texts(".action .text")).toEqual([
    chat.messages[2].content,
    'book(guests: 2, table: "round_one")',
  ]);
  expect(await page.locator("textarea").count()).toBe(0);
  const seen = await page.locator(".trace").innerText();
  expect([seen.includes("You take bookings."), seen.includes("The end.")]).toEqual([false, false]);

  const opacity = () =>
    page
      .locator(".card .buttons")
      .first()
      .evaluate((it) => getComputedStyle(it).opacity);
  expect(await opacity()).toBe("0");
  await page.getByText("Four.").hover();
  expect(await opacity()).toBe("1");
});

test("all that the model wrote opens, unless the options name the fields", async () => {
  await mountEditor(chat);
  expect(await openable()).toEqual([
    "Edit: Step 1, message",
    "Edit: Step 2, reasoning",
    "Edit: Step 2, thought",
    "Edit: Step 2, action",
    "Edit: Final answer",
  ]);
  await mountEditor(chat, { options: { editableFields: ["action"] } });
  expect(await openable()).toEqual(["Edit: Step 1, message", "Edit: Step 2, action"]);
});

test.skipIf(inFirefox)("a click opens a field at the word, and selecting text does not", async () => {
  await page.clock.install();
  await mountEditor(chat);
  const text = page.getByText("For how many guests");
  const { x, y } = await text.evaluate((element) => {
    const range = new Range();
    const at = element.lastChild.data.lastIndexOf("how") + 1;
    range.setStart(element.lastChild, at);
    range.setEnd(element.lastChild, at + 1);
    return range.getBoundingClientRect().toJSON();
  });
  const boxesAfterPause = () => page.clock.runFor(1000).then(() => page.locator("textarea").count());
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.mouse.dblclick(x, y + 5);
  expect(await boxesAfterPause()).toBe(0);
  await page.mouse.move(x - 120, y + 5);
  await page.mouse.down();
  await page.mouse.move(x - 40, y + 5);
  await page.mouse.up();
  expect(await boxesAfterPause()).toBe(0);

  await page.mouse.click(x, y + 5);
  expect(await boxesAfterPause()).toBe(1);
  await page.keyboard.type("just ");
  expect((await value()).edits[0].text).toBe("For how many guests, and for just how long?");

  await page.getByText("It is booked.").click({ position: { x: 2, y: 8 }, force: true });
  await page.keyboard.type("Do ");
  expect((await value()).edits[1]).toMatchObject({ text: "Do It is booked." });
});

test("a closed field shows its diff, and one that is not valid stays open", async () => {
  await mountEditor(chat);
  const action = editorBox(page, "Step 2, action");
  await action.fill("{");
  await keys("Escape");
  expect(await page.locator("textarea").count()).toBe(1);
  await action.fill('{"name": "book", "arguments": {"guests": 2, "table": "long_one"}}');
  await keys("Escape");
  expect(await page.locator("textarea").count()).toBe(0);
  expect(await texts("del, ins")).toEqual(["round_one", "long_one"]);
});

test("a trace is corrected and submitted by the keyboard alone", async () => {
  await mountEditor(chat);
  await page.evaluate(() => editor.focus());
  await keys("j", "j", "o");
  expect(await page.locator(".trace").innerText()).toContain("The end.");
  await keys("ArrowDown", "ArrowDown", "Enter", "Control+a");
  await page.keyboard.type("I decide.");
  await keys("Escape", "k", "d", "j", "s", "c", "c", "End", "Enter", "Control+a");
  await page.keyboard.type("Done.");
  await keys("Escape", "k", "i", "Escape", "d");
  expect(await value()).toMatchObject({
    edits: [
      { op: "delete", step: 0 },
      { step: 1, field: "thought", text: "I decide." },
      { step: null, text: "Done." },
    ],
  });
  await keys("Home", "d", "Control+Enter");
  expect(await page.evaluate(() => submitted.map(({ edits }) => edits.length))).toEqual([2]);
});

test("the keys keep a turn, run and verify, and a host can open the first edit", async () => {
  await mountEditor(chat);
  await page.evaluate((record) => {
    editor.destroy();
    window.requests = [];
    window.editor = library.mountEditor(document.querySelector("main"), {
      trace: library.parseTrace(record),
      value: { edits: [{ op: "delete", step: 0 }] },
      canVerify: true,
      onRun: (_, request) => (requests.push(request), Promise.reject(new Error("No world."))),
    });
    editor.showFirstEdit();
  }, chat);
  await keys("j", "Shift+S", "r", "v");
  expect((await value()).kept).toEqual([{ step: 1, rest: true }]);
  expect(await page.evaluate(() => requests)).toEqual([{}, { verify: true }]);

  const edit = { op: "replace", step: null, field: "final_answer", original: "It is booked.", text: "Done." };
  await page.evaluate(
    (edit) => (editor.setValue({ edits: [edit] }), editor.showFirstEdit({ open: true })),
    edit,
  );
  await keys("Control+End", "!");
  expect((await value()).edits[0].text).toBe("Done.!");
});
