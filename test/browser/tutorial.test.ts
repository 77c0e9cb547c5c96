// Follows docs/tutorial.md up to the export. test/trainers/tutorial.test.ts goes on from there.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readLines, root, scratch, tracemend } from "../support/command.js";
import { startEditor } from "../support/edit-server.js";
import { editorBox } from "../support/editor-box.js";
import { newTab, useBrowser } from "../support/editor-tab.js";

useBrowser();

const tutorial = readFileSync(join(root, "docs/tutorial.md"), "utf8");

test("the tutorial's failed run is found, mended, verified and exported", async () => {
  const cwd = scratch();
  const page = await newTab((await startEditor(cwd, [])).url);
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const passed = () => page.locator(".bar").getByText("Passed.").waitFor();

  await page.getByText("where-is-it").first().waitFor();
  await page.keyboard.press("/");
  await page.keyboard.type(/`(outcome=[^`]*)`/.exec(tutorial)[1]);
  await page.getByText("where-is-it").first().waitFor({ state: "detached" });
  await page.getByText("broken-mug").first().click();
  await page.getByRole("group", { name: "Step 2", exact: true }).waitFor();
  await page.keyboard.press("f");
  await page.getByRole("group", { name: "Step 2", exact: true }).getByText("Likeliest fault.").waitFor();

  const call = editorBox(page, "Step 2, action");
  await call.fill((await call.inputValue()).replace("kettle", "mug"));
  await press("Run: Step 2, action");
  await passed();
  await editorBox(page, "Final answer").fill("I have refunded 9.00 for the mug.");
  await press("Verify");
  await passed();
  await press("Submit");
  await page.getByText("1 of 4 submitted").waitFor();

  const [, command] = /^tracemend (export .*)/m.exec(tutorial);
  expect(tracemend(command.split(" "), { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect(readLines(cwd, "data/trajectory_sft.jsonl")).toHaveLength(2);
  const itemOf = ([turn]) => turn.tool_calls[0].function.arguments.item;
  const pairs = readLines(cwd, "data/trajectory_dpo.jsonl");
  expect(pairs.map(({ chosen, rejected }) => [itemOf(chosen), itemOf(rejected)])).toEqual([
    ["mug", "kettle"],
  ]);
});
