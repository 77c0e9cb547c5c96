import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { scratch } from "../support/command.js";
import { openTask, pushed, server } from "../support/label-studio-page.js";
import { startProxy } from "../support/proxy.js";

let browser, proxy, page;
beforeAll(async () => {
  [browser, proxy] = await Promise.all([launchBrowser(), startProxy(server.url)]);
  page = await server.logIn(browser, { origin: proxy.origin });
});
afterAll(() => Promise.all([browser?.close(), proxy?.stop()]));

/** A run of task 7, as tau-bench logs it, that looks an order up this often and then refunds so many cents. */
function run(trial, lookups, cents) {
  const call = (name, given, id) => [
    {
      role: "assistant",
      tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(given) } }],
    },
    { role: "tool", tool_call_id: id, content: "Done." },
  ];
  const traj = [
    { role: "user", content: "Refund my mug." },
    ...Array.from({ length: lookups }, (_, at) => call("get_order", { at }, `c${at}`)).flat(),
    ...call("refund_item", { cents }, "r"),
    { role: "assistant", content: "Refunded." },
  ];
  const info = { task: { instruction: "You want your money back." } };
  return { task_id: 7, trial, reward: cents === 900 ? 1 : 0, info, traj };
}
const runs = [run(0, 1, 5600), run(1, 9, 900), run(2, 11, 100)];

test("the list of tasks filters and sorts by a run's facts, numbers as numbers", async () => {
  const project = await pushed(runs, []);
  const [tab] = await server.api("GET", `/api/dm/views/?project=${project.id}`);
  const stepsWith = async (ordering, ...items) => {
    const data = { ...tab.data, ordering, filters: { conjunction: "and", items } };
    await server.api("PATCH", `/api/dm/views/${tab.id}/`, { data });
    await page.goto(`/projects/${project.id}/data?tab=${tab.id}`);
    await page.waitForFunction(() => window.DM?.taskStore?.list.length > 0);
    return page.evaluate(() => window.DM.taskStore.list.map(({ data }) => data.steps));
  };
  const where = (key, operator, type, value) => ({
    filter: `filter:tasks:data.${key}`,
    operator,
    type,
    value,
  });
  expect(await stepsWith(["-tasks:data.steps"], where("outcome", "equal", "String", "failure"))).toEqual([
    12, 2,
  ]);
  expect(await stepsWith(["tasks:data.steps"], where("steps", "greater", "Number", 9))).toEqual([10, 12]);
  expect(await page.locator("body").innerText()).not.toContain("format_version");
});

test("the page script shows the goal and the verdict, finds the fault, and fetches a passing run", async () => {
  await openTask(page, await pushed(runs, []), 0, ".tracemend-editor");
  const editor = page.locator(".tracemend-editor");
  await editor.getByText("You want your money back.").waitFor();
  await editor.getByRole("button", { name: /^Passing run/ }).waitFor();
  for (const key of ["f", "p"]) await page.keyboard.press(key);
  await editor.getByText("First difference").first().waitFor();
  expect(await editor.locator(".editor").innerText()).toContain("cents is 5600, not 900");
});

test("a project that hides the outcome shows it nowhere, also of tasks that are pushed without that option", async () => {
  const config = join(scratch(), "config.yaml");
  writeFileSync(config, "annotation_schemes: [{annotation_type: trajectory_edit, hide_outcome: true}]");
  const { id } = await pushed([runs[1]], ["--config", config]);
  const project = await pushed(runs, ["--project", id]);
  const { tasks } = await server.api("GET", `/api/tasks/?project=${id}&include=data`);
  expect(tasks).toHaveLength(3);
  expect(JSON.stringify(tasks)).not.toMatch(/outcome|reward|money back/);
  await openTask(page, project, 1, ".tracemend-editor");
  expect(await page.getByText(/Failed|Reward|passing run|money back/).count()).toBe(0);
});
