import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { scratch } from "../support/command.js";
import { editorBox } from "../support/editor-box.js";
import {
  answer,
  CONFIG_VERSION_1,
  datasetOf,
  editsOf,
  exported,
  openTask,
  pushed,
  save,
  server,
} from "../support/label-studio-page.js";
import { startProxy } from "../support/proxy.js";

let browser, proxy, stock;
beforeAll(async () => {
  [browser, proxy] = await Promise.all([launchBrowser(), startProxy(server.url)]);
  stock = await server.logIn(browser);
});
afterAll(() => Promise.all([browser?.close(), proxy?.stop()]));

const steps = Array.from({ length: 51 }, (_, at) => ({
  thought: `Think ${at}.`,
  action: `run(${at})`,
  observation: `Result ${at}.`,
}));
steps[29] = { ...steps[29], action2: "also()", observation2: "Also." };
const trace = { id: "long", task: "Do it.", steps, final_answer: "Done." };

const box = (name) => stock.locator(`:is(textarea, input)[name="${name}"]`);
async function goToStep(number) {
  await stock.locator(".lsf-pagination__page-indicator").click();
  await stock.locator(".lsf-pagination input").fill(`${number}`);
  await stock.keyboard.press("Enter");
  await stock.locator(".tm-step").getByText(`Step ${number}`, { exact: true }).waitFor();
}

test("a long trace is edited a step at a time, and the steps that were never shown stay as they are", async () => {
  const project = await pushed([trace], []);
  await openTask(stock, project, 0, ".tm-paged");
  expect(await stock.locator(".tm-transcript").textContent()).toContain("observation: Result 50.");
  await goToStep(30);
  await box("action2_29").fill("instead()");
  await box("observation2_29").fill("Instead.");
  await goToStep(12);
  await box("thought_11").fill("Typed, and not added.");
  await box("insert_11").fill("first()");
  await goToStep(30);
  expect(await box("action2_29").inputValue()).toBe("instead()");
  await box("steps_deleted").fill("40-41");
  await box("steps_without_thought").fill("3");
  await box("paged_answer").fill("Nearly done.");
  await save(stock);
  const made = {
    thought_2: "",
    insert_11: '{"action":"first()"}',
    thought_11: "Typed, and not added.",
    action2_29: "instead()",
    observation2_29: "Instead.",
    delete_39: "delete",
    delete_40: "delete",
    final_answer: "Nearly done.",
  };
  expect((await exported(project)).records.map(editsOf)).toEqual([made]);
  for (const shape of ["JSON_MIN", "CSV"]) {
    const file = join(scratch(), "export");
    writeFileSync(file, await server.exportProject(project.id, shape));
    expect(datasetOf(file).records.map(editsOf), shape).toEqual([made]);
  }

  // An entry that is still open when the step changes is kept.
  await openTask(stock, project, 0, ".tm-paged");
  await stock
    .locator('.tm-step [data-testid="textarea-region"]', { hasText: "run(0)" })
    .getByLabel(/edit/i)
    .click();
  await stock.locator(".tm-step textarea:focus").fill("walk(0)");
  await goToStep(2);
  await save(stock);
  made.action_0 = "walk(0)";
  expect((await exported(project)).records.map(editsOf)).toEqual([made]);

  const page = await server.logIn(browser, { origin: proxy.origin });
  await openTask(page, project, 0, ".tracemend-editor");
  await editorBox(page, "Final answer").fill("All done.");
  await save(page, () => answer(page, "accept"));
  const { records, text } = await exported(project);
  expect(records.map(editsOf)).toEqual([{ ...made, final_answer: "All done." }]);
  expect(text).toContain("40, 41");

  // The server checks each saved result against a new config.
  const { label_config } = await server.api("GET", `/api/projects/${project.id}`);
  await server.api("PATCH", `/api/projects/${project.id}`, {
    label_config: label_config.replace("Keep steps", "Keep"),
  });
});

test("a project of the first release gets a long trace as full cards", async () => {
  const { id } = await server.createProject(CONFIG_VERSION_1);
  const { taskIds } = await pushed([trace], ["--project", id]);
  const { data } = await server.api("GET", `/api/tasks/${taskIds[0]}`);
  expect(data.page.cards).toHaveLength(52);
});
