import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { proposalUse } from "@tracemend/core";
import { fromLabelStudioTask } from "@tracemend/label-studio-plugin";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { scratch, tracemend } from "../support/command.js";
import { editorBox } from "../support/editor-box.js";
import {
  datasetOf,
  editsOf,
  exported,
  openTask,
  projectOf,
  pushed,
  save,
  server,
} from "../support/label-studio-page.js";
import { startProxy } from "../support/proxy.js";

let browser, proxy, stock, page;
beforeAll(async () => {
  [browser, proxy] = await Promise.all([launchBrowser(), startProxy(server.url)]);
  [stock, page] = await Promise.all([server.logIn(browser), server.logIn(browser, { origin: proxy.origin })]);
});
afterAll(() => Promise.all([browser?.close(), proxy?.stop()]));

const search = (key, city) => ({ name: "search", arguments: { [key]: city } });
const runOf = (city) => ({
  id: city,
  task: `Weather in ${city}?`,
  steps: [{ action: search("queyr", city) }],
});
const runs = ["Oslo", "Rome", "Bern"].map(runOf);

/** What `tracemend suggest` proposes for those runs, from a person's fix of a fourth. */
function proposals() {
  const folder = scratch();
  const [original_text, edited_text] = ["queyr", "query"].map((key) => JSON.stringify(search(key, "Graz")));
  const edits = [{ step_index: 0, field: "action", original_text, edited_text }];
  const fix = { trace_id: "Graz", annotator: "a", original_trace: runOf("Graz"), edits };
  writeFileSync(join(folder, "runs.json"), JSON.stringify(runs));
  writeFileSync(join(folder, "fix.json"), JSON.stringify(fix));
  const { stderr } = tracemend(["suggest", "runs.json", "--like", "fix.json", "--out", "proposals"], {
    cwd: folder,
  });
  expect(stderr).toBe("");
  return join(folder, "proposals");
}

const usesIn = (text) =>
  Object.fromEntries(
    JSON.parse(text)
      .flatMap((task) => fromLabelStudioTask(task))
      .map((correction) => [correction.trace.id, `${correction.origin.source} ${proposalUse(correction)}`]),
  );

test("proposals go once, as predictions, and what people make of them keeps its origin", async () => {
  const folder = proposals();
  const project = await pushed(runs, ["--predictions", folder]);
  expect(project.summary).toContain("Added 3 tasks, 3 predictions.");
  for (const flag of ["--predictions", "--corrections"])
    expect((await pushed(runs, ["--project", project.id, flag, folder])).summary).toContain("Added nothing.");
  const { tasks } = await server.api("GET", `/api/tasks/?project=${project.id}&fields=all`);
  expect(tasks.flatMap((task) => fromLabelStudioTask(task))).toEqual([]);

  await stock.goto(`/projects/${project.id}/data?labeling=1`);
  await stock.locator(".tm-replay").getByText("Proposed at: step 1.").waitFor();
  expect(await stock.locator(".tm-other").isVisible()).toBe(false);
  await save(stock);

  await openTask(page, project, 1, ".tracemend-editor");
  await page.getByRole("status").getByText("proposed these changes").waitFor();
  await save(page);
  await openTask(page, project, 2, ".tracemend-editor");
  await editorBox(page, "Step 1, action").fill(JSON.stringify(search("query", "Bern, Switzerland")));
  await save(page);

  const { text, records } = await exported(project);
  expect(usesIn(text)).toEqual({ Oslo: "like unchanged", Rome: "like unchanged", Bern: "like changed" });
  expect(editsOf(records[0]).action_0).toContain('"query"');
  const table = join(scratch(), "export.csv");
  writeFileSync(table, await server.exportProject(project.id, "CSV"));
  expect(datasetOf(table).records.map(({ origin }) => origin.source)).toEqual(["like", "like", "like"]);
});

test("a proposal from tasks.json is rejected by deleting its entry", async () => {
  const project = await projectOf(proposals());
  await openTask(stock, project, 0);
  await stock
    .locator('.tm-edit [data-testid="textarea-region"]')
    .getByLabel(/delete/i)
    .click();
  await save(stock);
  const { text, sft } = await exported(project);
  expect([usesIn(text), sft]).toEqual([{ Oslo: "like discarded" }, []]);
});
