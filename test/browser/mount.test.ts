import { expect, test } from "vitest";
import { inFirefox } from "../support/browser.js";
import { editorBox } from "../support/editor-box.js";
import { mountEditor, page, usePage } from "./editor-page.js";

const record = {
  task: "Count the lines.",
  steps: [
    { action: "wc -w notes.txt", observation: "120" },
    { action: "echo 120", observation: "120" },
  ],
};
const box = (name) => editorBox(page, name);
const submit = () => page.getByRole("button", { name: /^Submit/ });
const submissions = () => page.evaluate(() => submitted.length);

usePage();

test.each([
  [{ value: null }, "mountEditor, value: expected object, received null."],
  [{ value: { labels: {} } }, "mountEditor, value.labels.steps: expected array"],
  [{ value: { edits: [null] } }, "mountEditor, value.edits.0: "],
  [{ trace: record }, "mountEditor, trace: expected the result of parseTrace."],
  [{ onSubmit: "save" }, "mountEditor, onSubmit: expected a function."],
])("mounting with %j names the argument and adds nothing", async (settings, message) => {
  await expect(mountEditor(record, settings)).rejects.toThrow(message);
  expect(await page.locator(".tracemend-editor").count()).toBe(0);
});

test("a missing element and a wrong value are named, and the text stays", async () => {
  await mountEditor(record);
  await box("Step 1, action").fill("typed");
  await expect(page.evaluate(() => library.mountEditor(null))).rejects.toThrow(
    "element: expected an element",
  );
  await expect(page.evaluate(() => editor.setValue(null))).rejects.toThrow("setValue, value: ");
  expect(await box("Step 1, action").inputValue()).toBe("typed");
});

test("setValue changes the mode to the value's intent, and back", async () => {
  await mountEditor(record);
  await page.evaluate(() => editor.setValue({ intent: "corrupt" }));
  expect(await page.locator(".brief").count()).toBe(1);
  await box("Step 1, action").fill("one error");
  await box("Step 2, action").fill("another");
  expect(await page.evaluate(() => editor.problems())).toHaveLength(1);
  await page.evaluate(() => editor.setValue({}));
  expect(await page.locator(".brief").count()).toBe(0);
  expect(await page.evaluate(() => editor.value())).toEqual({ edits: [], confirmed: [] });
});

async function hold(...keys) {
  for (const key of [...keys, "Enter", "Enter", "Enter"]) await page.keyboard.down(key);
  for (const key of ["Enter", ...keys]) await page.keyboard.up(key);
}

test.each([
  ...(inFirefox ? [] : [["a double click", () => submit().dblclick()]]),
  ["a held Ctrl+Enter", () => hold("Control")],
  [
    "Enter held on the button",
    () =>
      submit()
        .focus()
        .then(() => hold()),
  ],
])("%s counts once, so it does not pass the question", async (_, act) => {
  await mountEditor(record);
  await box("Step 1, action").fill("wc -l notes.txt");
  await box("Step 2, action").fill("echo 12");
  await act();
  expect([await submit().textContent(), await submissions()]).toEqual(["Submit anyway", 0]);
  await act();
  expect(await submissions()).toBe(1);
});
