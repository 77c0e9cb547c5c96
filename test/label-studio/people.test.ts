import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { scratch } from "../support/command.js";
import { editorBox } from "../support/editor-box.js";
import {
  answer,
  editsOf,
  exported,
  openTask,
  pushed,
  save,
  saveButton,
  server,
} from "../support/label-studio-page.js";
import { startProxy } from "../support/proxy.js";

/** `first` uses the stock page, and `second` goes through the proxy. */
let browser, proxy, first, second, secondId;
beforeAll(async () => {
  [browser, proxy] = await Promise.all([launchBrowser(), startProxy(server.url)]);
  const user = await server.addUser();
  secondId = `${user.id}`;
  first = await server.logIn(browser);
  second = await server.logIn(browser, { user, origin: proxy.origin });
});
afterAll(() => Promise.all([browser?.close(), proxy?.stop()]));

const trace = { id: "t", task: "Count the lines.", steps: ["wc -w a.txt"] };
const runs = ["Canberra", "Sydney"].map((city, at) => ({
  id: `run-${at}`,
  reward: 0.375 * at,
  task: "The capital of Australia?",
  steps: [],
  final_answer: `It is ${city}.`,
}));
const COMPARE = ["--compare", "overall"];

const openQueue = (page, project) => page.goto(`/projects/${project.id}/data?labeling=1`);
const choose = (page, city) => page.locator(".tm-run").getByText(city).click();
const action = () => editorBox(second, "Step 1, action");
const votesIn = async (project) => (await exported(project)).records[0].votes;

async function correctAsFirst(project) {
  await openQueue(first, project);
  await first.locator('textarea[name="action_0"]').fill("wc -l a.txt");
  await save(first);
}

test("two people vote on one pushed choice from their queues", async () => {
  const project = await pushed(runs, [...COMPARE, "--annotators-per-task", "2"]);
  expect(project.summary).toContain("Each task goes to 2 annotators.");
  for (const page of [first, second]) {
    await openQueue(page, project);
    await choose(page, "Canberra");
    await save(page);
  }
  expect((await votesIn(project)).map(({ annotator }) => annotator).sort()).toEqual(["1", secondId]);
});

test("a later push opens a corrected task to a second person, and says that tasks keep their boxes", async () => {
  const project = await pushed([trace], []);
  expect(project.summary).toContain("Each task goes to 1 annotator.");
  await correctAsFirst(project);
  const again = (...flags) => pushed([trace], ["--project", project.id, ...flags]);
  expect((await again("--annotators-per-task", "2")).summary).not.toContain("keeps its boxes");
  expect((await again("--edit", "thought")).summary).toMatch(
    /on 1 task there. A task keeps its boxes.*2 annotators/s,
  );

  await openQueue(second, project);
  await action().fill("grep -c '' a.txt");
  await save(second);
  const { records } = await exported(project);
  expect(Object.fromEntries(records.map((record) => [record.annotator, editsOf(record)]))).toEqual({
    1: { action_0: "wc -l a.txt" },
    [secondId]: { action_0: "grep -c '' a.txt" },
  });
});

test("an Update of another's vote is asked about first, credited to who wrote it, and deleted with either", async () => {
  const project = await pushed(runs, COMPARE);
  await openQueue(first, project);
  await choose(first, "Canberra");
  await save(first);
  const [before] = await votesIn(project);

  await openTask(second, project, 0, ".tm-run");
  await second.getByText("This is another person's annotation").waitFor();
  await choose(second, "Sydney");
  expect(await answer(second, "dismiss")).toContain("replaces their work");
  expect(await votesIn(project)).toEqual([before]);
  await save(second, () => answer(second, "accept"));

  const { records, manifest } = await exported(project);
  const choice = before.choice === "a" ? "b" : "a";
  expect(records[0].votes).toEqual([{ annotator: secondId, other_annotator: "1", choice }]);
  expect(Object.entries(manifest.notes)).toContainEqual([expect.stringContaining("second person"), 1]);
  const config = join(scratch(), "config.yaml");
  for (const person of ["1", secondId]) {
    writeFileSync(config, `privacy: {delete: {annotators: ["${person}"]}}`);
    expect((await exported(project, ["--config", config])).records).toEqual([]);
  }
});

test("from another's correction, a person can start their own and take along what they typed", async () => {
  const project = await pushed([trace], []);
  await correctAsFirst(project);
  await openTask(second, project, 0, ".tracemend-editor");
  await action().fill("wc -l < a.txt");
  await second.getByRole("button", { name: "Start my own" }).click();
  await second.getByRole("button", { name: "Show them instead" }).click();
  expect(await second.getByText("another person's annotation").count()).toBe(0);
  await save(second);
  const { records } = await exported(project);
  expect(
    records.map((record) => [record.annotator, record.other_annotator, editsOf(record).action_0]).sort(),
  ).toEqual([
    ["1", undefined, "wc -l a.txt"],
    [secondId, undefined, "wc -l < a.txt"],
  ]);
});

test("a vote with no run, or with a run and a tie, is stopped", async () => {
  const project = await pushed(runs, COMPARE);
  const hint = () =>
    first.locator(".tm-compare").evaluate((page) => getComputedStyle(page, "::after").content);
  const hotkey = () => second.keyboard.press("Control+Enter");
  for (const page of [first, second]) await openTask(page, project, 0, ".tm-run");
  for (const fault of ["Click the better run", "Take one back"]) {
    expect(await hint()).toContain(fault);
    await expect(saveButton(first).click({ timeout: 2000 })).rejects.toThrow("intercepts pointer events");
    expect(await answer(second, "dismiss", hotkey)).toContain(fault);
    for (const page of [first, second]) {
      await choose(page, "Sydney");
      await page.getByLabel("It is a tie").check();
    }
  }
  expect((await server.api("GET", `/api/tasks/${project.taskIds[0]}`)).annotations).toEqual([]);
  expect(await hint()).toBe("none");
  await save(first);
  expect(await votesIn(project)).toMatchObject([{ choice: "tie" }]);
});

test("push says which choices can give no trainer's row, and the list shows no reward", async () => {
  const worded = ["Hello. Cancel it.", "Hi, please cancel."].map((content, trial) => ({
    task_id: 7,
    trial,
    reward: 0.375 * trial,
    traj: [
      { role: "user", content },
      { role: "assistant", content: `Done in trial ${trial}.` },
    ],
  }));
  const project = await pushed([...worded, ...runs], COMPARE);
  expect(project.summary).toMatch(/Added 2 tasks/);
  expect(project.summary).toMatch(/1 choice can give no row in a trainer's format.*diverge at a user's turn/);
  expect((await pushed(runs, ["--project", project.id, ...COMPARE])).summary).toContain("Added nothing");

  await first.goto(`/projects/${project.id}/data`);
  await first.getByText("Done in trial").first().waitFor();
  const list = await first.locator("body").innerHTML();
  expect([list.includes("run_a"), list.includes('"reward"')]).toEqual([true, false]);
});
