import { readFileSync } from "node:fs";
import axe from "axe-core";
import { describe, expect, test } from "vitest";
import { inFirefox } from "../support/browser.js";
import { editorBox } from "../support/editor-box.js";
import { mountEditor, page, script, usePage } from "./editor-page.js";

const book = (guests) => ({ name: "book", arguments: { guests, time: "19:00" } });
const record = {
  id: "t1",
  task: "Book a table for four.",
  tools: [
    {
      name: "book",
      parameters: { type: "object", properties: { guests: { type: "integer" } }, required: ["guests"] },
    },
  ],
  steps: [
    { thought: "Look it up.", action: "search(queyr='table')", observation: "TypeError" },
    { thought: "Book it.", action: book(2), observation: "Booked for 2" },
    { thought: "Done.", action: "notify()", observation: "sent" },
  ],
  final_answer: "Booked for two.",
};
const oneStep = (action, observation) => ({ task: "Do it.", steps: [{ action, observation }] });

usePage();

const mount = (settings, trace = record) => mountEditor(trace, settings);
const box = (name) => editorBox(page, name);
const button = (name, scope = page) => scope.getByRole("button", { name, exact: true });
const card = (name) => page.getByRole("group", { name, exact: true });
const value = () => page.evaluate(() => editor.value());
const problems = () => page.evaluate(() => editor.problems());
const submitted = () => page.evaluate(() => window.submitted);
const texts = (selector) => page.locator(selector).allTextContents();
const focused = () =>
  page.evaluate(() => document.querySelector(".tracemend-editor").shadowRoot.activeElement?.ariaLabel);
const mendTypo = () => box("Step 1, action").fill("search(query='table')");

describe("editing", () => {
  test("an untouched trace can be submitted", async () => {
    await mount();
    await button("Submit").click();
    expect(await submitted()).toEqual([{ edits: [], confirmed: [] }]);
  });

  test("typing shows the diff and the distance, and Reset takes it back", async () => {
    await mount();
    await box("Step 3, action").fill("email()");
    expect([await texts("del"), await texts("ins")]).toEqual([["notify"], ["email"]]);
    expect(await texts(".distance")).toEqual(["1 word, 5 characters changed"]);
    expect((await value()).edits).toEqual([
      { op: "replace", step: 2, field: "action", original: "notify()", text: "email()" },
    ]);
    await button("Reset action").click();
    expect(await box("Step 3, action").inputValue()).toBe("notify()");
    expect((await value()).edits).toEqual([]);
  });

  test("options take away the diff, the distance and Reset, and choose the boxes", async () => {
    const options = { showDiff: false, showEditDistance: false, allowReset: false, editFinalAnswer: true };
    await mount({ options: { ...options, editableFields: ["thought"] } });
    await box("Step 1, thought").fill("Search.");
    await box("Final answer").fill("Booked for four.");
    expect(await page.locator("ins, del, .distance").count()).toBe(0);
    expect(await page.getByRole("button", { name: "Reset" }).count()).toBe(0);
    expect(await box("Step 1, action").count()).toBe(0);
    expect((await value()).edits.map(({ field }) => field)).toEqual(["thought", "final_answer"]);
  });

  test("a required reason stops Submit and takes the focus", async () => {
    await mount({ options: { requireReasonOnEdit: true } });
    await mendTypo();
    await page.keyboard.press("Control+Enter");
    expect(await submitted()).toEqual([]);
    expect(await focused()).toBe("Reason for: Step 1, action");
    await page.keyboard.type("typo");
    await page.keyboard.press("Control+Enter");
    expect((await submitted())[0].edits[0].reason).toBe("typo");
  });

  test("JSON is checked as it is typed, and its layout is no edit", async () => {
    await mount();
    const action = box("Step 2, action");
    await action.fill(JSON.stringify(book(2)));
    expect((await value()).edits).toEqual([]);
    expect(await action.inputValue()).toBe(JSON.stringify(book(2)));
    await action.fill(JSON.stringify(book("four")));
    expect(await texts(".field .fault")).toEqual([expect.stringContaining("arguments/guests")]);
    await action.fill('{"name": "book",');
    await button("Submit").click();
    expect(await submitted()).toEqual([]);

    await page.evaluate(() => editor.setValue(JSON.parse(JSON.stringify(changes.at(-1).value))));
    expect(await action.inputValue()).toBe('{"name": "book",');
    expect(await problems()).toMatchObject([{ field: "action_1" }]);
  });

  test("a stale observation ends the row, and Submit first points out the edits behind it", async () => {
    await mount();
    await mendTypo();
    await box("Step 3, action").fill("email()");
    expect(await texts(".row-end")).toHaveLength(1);
    await button("Submit").click();
    expect(await submitted()).toEqual([]);
    expect(await page.getByRole("alert").textContent()).toMatch(/1 edit will not be learned.*Step 3, action/);
    await button("Submit anyway").click();
    expect(await submitted()).toHaveLength(1);

    await card("Step 1").getByLabel("It is still true").check();
    await button("Rewrite it", card("Step 3")).click();
    await page.keyboard.type("mail ");
    expect(await texts(".row-end")).toEqual([]);
    expect(await value()).toMatchObject({
      confirmed: [{ step: 0, field: "observation" }],
      edits: { length: 3 },
    });
  });

  test("the preview shows both sides up to the stale observation", async () => {
    await mount();
    await mendTypo();
    await button("Preview").click();
    expect(await texts(".chosen .text")).toEqual(["Look it up.", "search(query='table')"]);
    expect(await texts(".rejected .text")).toEqual(["Look it up.", "search(queyr='table')"]);
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "hidden" });
  });

  test("steps are inserted, deleted and cut, and each is undone and redone", async () => {
    await mount();
    await button("Insert before", card("Step 1")).click();
    await page.keyboard.type("Ask first.");
    await box("New step before step 1, action").fill("ask()");
    await button("Delete", card("Step 1")).click();
    await button("End here", card("Step 2")).click();
    const edits = [
      { op: "insert", step: 0, text: '{"thought":"Ask first.","action":"ask()"}' },
      { op: "delete", step: 0 },
      { op: "cut", step: 1 },
    ];
    expect((await value()).edits).toEqual(edits);
    while (await button("Undo").isEnabled()) await page.keyboard.press("Control+z");
    expect((await value()).edits).toEqual([]);
    while (await button("Redo").isEnabled()) await page.keyboard.press("Control+Shift+z");
    expect((await value()).edits).toEqual(edits);
  });

  test("a loaded edit is shown and kept, whether or not its field is editable or there", async () => {
    const edits = [
      { op: "replace", step: 0, field: "thought", original: "Look it up.", text: "Search." },
      { op: "replace", step: 9, field: "action", original: "a", text: "lost words" },
    ];
    await mount({ value: { edits, confirmed: [] } });
    expect(await box("Step 1, thought").inputValue()).toBe("Search.");
    expect(await texts(".stray .text")).toEqual(["lost words"]);
    expect((await value()).edits).toEqual(edits);
    await button("Discard").click();
    expect(await problems()).toEqual([]);
  });

  test("Next edit brings a far edit into view, and its distance arrives even if it is slow to count", async () => {
    const long = (word) => Array.from({ length: 4000 }, (_, index) => word + index).join(" ");
    const steps = Array.from({ length: 200 }, (_, index) => ({ action: index === 150 ? long("a") : "ls" }));
    const edits = [{ op: "replace", step: 150, field: "action", original: long("a"), text: long("b") }];
    await mount({ value: { edits } }, { task: "Do it.", steps });
    await button("Next edit").click();
    const inView = (element) =>
      element.getBoundingClientRect().top > 0 && element.getBoundingClientRect().top < innerHeight;
    await expect.poll(() => box("Step 151, action").evaluate(inView), { timeout: 15_000 }).toBe(true);
    await page.keyboard.press("Control+End");
    await page.keyboard.type(" !");
    await page.getByText("4,001 words, 4,002 characters changed").waitFor();
  });

  test("a read-only editor shows the diff and offers no change", async () => {
    const edits = [{ op: "replace", step: 2, field: "action", original: "notify()", text: "email()" }];
    await mount({ readOnly: true, value: { edits } });
    expect(await texts("ins")).toEqual(["email"]);
    expect(await page.locator("textarea, input").count()).toBe(0);
    expect(await texts("button:not(.outline *)")).toEqual(["Next edit", "Row ends at step 3", "Preview"]);
  });
});

test("the example in docs/editor.md runs", async () => {
  const doc = readFileSync(new URL("../../docs/editor.md", import.meta.url), "utf8");
  const example = /```js\n([^]*?)```/.exec(doc)[1].replace(/^import (.*) from .*/gm, "const $1 = library;");
  await page.setContent("<main></main>");
  await page.addScriptTag({ content: `${script}\n${example}` });
  await box("Step 1, action").fill("wc -l notes.txt");
  await box("Reason for: Step 1, action").fill("Lines, not words");
  const [logged] = await Promise.all([page.waitForEvent("console"), button("Submit").click()]);
  expect(JSON.parse(logged.text()).edits).toMatchObject([
    { text: "wc -l notes.txt", reason: "Lines, not words" },
  ]);
});

describe("text and input", () => {
  test.skipIf(inFirefox)("a word from an input method arrives whole and is undone whole", async () => {
    await mount({}, oneStep("查询"));
    await box("Step 1, action").press("End");
    const devtools = await page.context().newCDPSession(page);
    for (const text of ["s", "shang", "shanghai"]) {
      await devtools.send("Input.imeSetComposition", {
        text,
        selectionStart: text.length,
        selectionEnd: text.length,
      });
    }
    await devtools.send("Input.insertText", { text: "上海" });
    expect(await box("Step 1, action").inputValue()).toBe("查询上海");
    expect(await texts("ins")).toEqual(["上海"]);
    await page.keyboard.press("Control+z");
    expect(await box("Step 1, action").inputValue()).toBe("查询");
  });

  test("right-to-left text runs right to left", async () => {
    await mount({}, oneStep("ابحث عن الطقس"));
    const direction = (element) => getComputedStyle(element).direction;
    expect(await box("Step 1, action").evaluate(direction)).toBe("rtl");
    expect(await page.locator(".card .original .text").evaluate(direction)).toBe("rtl");
  });

  test("the caret stays put in a field with CRLF, whose line ends are no change", async () => {
    await mount({}, oneStep("one\r\ntwo\r\nthree"));
    await box("Step 1, action").press("Control+Home");
    await page.keyboard.type("a b ");
    expect([await texts("del"), await texts("ins")]).toEqual([[], ["a b "]]);
    expect(await texts(".distance")).toEqual(["2 words, 4 characters changed"]);
  });

  test("markup stays text and loads nothing", async () => {
    const markup = '<img src="http://127.0.0.1:9/x.png" onerror="window.ran = true"></textarea><b>';
    await mount({ options: { description: markup } }, { ...oneStep(markup, markup), task: markup });
    await box("Step 1, action").fill(`${markup}<i>`);
    await button("Preview").click();
    expect(await page.locator("img, b, i").count()).toBe(0);
    expect(await texts(".task .text")).toEqual([markup]);
  });

  test("a long observation folds, and a change deep in a long field is in view", async () => {
    const long = Array.from({ length: 400 }, (_, line) => `line ${line}`).join("\n");
    await mount({}, oneStep(long, long));
    await box("Step 1, action").fill(long.replace("line 300", "row 300"));
    expect((await texts(".diff"))[0]).toMatch(/^[^]{0,60}linerow 300[^]{0,60}$/);
    expect((await texts(".observation .text"))[0]).not.toContain("line 399");
    await page.getByRole("button", { name: "Show all" }).click();
    expect(await texts(".observation .text")).toEqual([long]);
  });

  test("keys move between boxes and never reach the page's hotkeys", async () => {
    await mount();
    await page.evaluate(() => {
      window.heard = [];
      for (const type of ["keydown", "keyup", "keypress"])
        document.addEventListener(type, () => heard.push(type));
    });
    await box("Step 1, action").pressSequentially("ab");
    await page.keyboard.press("Alt+ArrowDown");
    expect(await focused()).toBe("Step 1, observation");
    await button("Delete", card("Step 1")).click();
    await page.keyboard.press("Control+z");
    await page.keyboard.press("x");
    expect(await page.evaluate(() => heard)).toEqual([]);
  });

  test.each(["light", "dark"])("axe finds nothing in the %s theme", async (theme) => {
    await page.setViewportSize({ width: 1100, height: 2200 });
    await mount({ theme, options: { requireReasonOnEdit: true, editFinalAnswer: true } });
    await mendTypo();
    await box("Step 2, action").fill("{");
    await box("Final answer").fill("Booked for four.");
    await button("Delete", card("Step 3")).click();
    await button("Add a step at the end").click();
    await button("Submit").click();
    await page.addScriptTag({ content: axe.source });
    const findings = () =>
      page.evaluate(async () =>
        (await window.axe.run(".tracemend-editor")).violations.map(({ id, nodes }) => [id, nodes[0].html]),
      );
    expect(await findings()).toEqual([]);
    await button("Preview").click();
    expect(await findings()).toEqual([]);
  });
});
