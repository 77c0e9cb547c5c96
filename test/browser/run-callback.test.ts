import { expect, test } from "vitest";
import { editorBox } from "../support/editor-box.js";
import { mountEditor, page, usePage } from "./editor-page.js";

usePage();

const record = { task: "Count the lines.", steps: [{ action: "wc -w notes.txt", observation: "120" }] };
const action = () => editorBox(page, "Step 1, action");
const button = (name) => page.getByRole("button", { name, exact: true });

/** Mounts an editor whose `onRun` waits for `answer(text)`, `fail(message)` or nothing. */
async function mountWithRun(settings = {}) {
  await mountEditor(record);
  await page.evaluate(
    ([record, settings]) => {
      editor.destroy();
      window.requests = [];
      const onRun = (value, request) =>
        new Promise((resolve, reject) => {
          requests.push(request);
          window.fail = (message) => reject(new Error(message));
          window.answer = (text) => {
            const result = { op: "replace", step: 0, field: "observation", original: "120", text };
            resolve({
              status: "replayed",
              value: { edits: [...value.edits, { ...result, writer: "environment" }], confirmed: [] },
              differences: [],
              calls: { checked: 1, run: 1, inFreshWorld: true },
              withdrawnMarks: 0,
            });
          };
        });
      window.editor = library.mountEditor(document.querySelector("main"), {
        trace: library.parseTrace(record),
        onChange: (value) => changes.push(value),
        onRun,
        ...settings,
      });
    },
    [record, settings],
  );
}

test("there is no Run without onRun or when read-only, and no Verify without canVerify", async () => {
  await mountEditor(record);
  await action().fill("wc -l notes.txt");
  expect(await page.getByRole("button", { name: /^Run/ }).count()).toBe(0);
  await mountWithRun({ readOnly: true, canVerify: true });
  expect(await page.getByRole("button", { name: /^(Run|Verify)/ }).count()).toBe(0);
  await mountWithRun();
  expect([await button("Run").count(), await button("Verify").count()]).toEqual([1, 0]);
});

test("one request is made at a time, and its result reaches onChange as text", async () => {
  await mountWithRun({ canVerify: true });
  await action().fill("wc -l notes.txt");
  await button("Verify").click();
  await action().press("Alt+Enter");
  await page.evaluate(() => answer("<b>12</b>"));
  await page.getByText("From the environment").waitFor();
  expect(await page.evaluate(() => requests)).toEqual([{ verify: true }]);
  expect(await page.evaluate(() => changes.at(-1).edits[1].text)).toBe("<b>12</b>");
  expect(await page.locator("b").count()).toBe(0);
});

test("an answer is dropped if the person typed meanwhile", async () => {
  await mountWithRun();
  await action().fill("wc -l notes.txt");
  await button("Run").click();
  await action().fill("wc -c notes.txt");
  await page.evaluate(() => answer("12"));
  await page.getByText("You changed the trace while it ran").waitFor();
  expect(await page.evaluate(() => editor.value().edits.map(({ text }) => text))).toEqual([
    "wc -c notes.txt",
  ]);
});

test("a throw is shown, and an answer after destroy changes nothing", async () => {
  await mountWithRun();
  await button("Run").click();
  await page.evaluate(() => fail("No sandbox is free."));
  await page.getByText("No sandbox is free.").waitFor();
  await button("Run").click();
  expect(await page.evaluate(async () => (editor.destroy(), await answer("12"), changes))).toEqual([]);
});

test("a report of another run is neither shown nor handed on", async () => {
  const replay = { run: "other", status: "replayed", calls: 1, verdict: { passed: true, reward: 1 } };
  await mountEditor(record, { value: { replay } });
  expect(await page.locator(".verdict").count()).toBe(0);
  expect(await page.evaluate(() => editor.value())).toEqual({ edits: [], confirmed: [] });
});
