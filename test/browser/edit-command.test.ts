import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { readJson, readLines, root, scratch, tracemend } from "../support/command.js";
import { startEditor } from "../support/edit-server.js";

const traces = [
  {
    id: "weather",
    task: "Find the weather.",
    steps: [{ action: "search(queyr='Lisbon')", observation: "TypeError" }, "done()"],
  },
  { id: "table", task: "Book a table.", steps: [{ action: { name: "book", arguments: { guests: 2 } } }] },
  { id: "<b>lines</b> #1%", task: '<img src="/x.png">', steps: ["wc -w notes.txt"] },
];

let browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(() => browser.close());

async function newTab(url, context = undefined) {
  context ??= await browser.newContext();
  const page = await context.newPage();
  const errors = [];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on(
    "console",
    (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  await page.goto(url.href);
  return page;
}

async function start() {
  const cwd = scratch();
  writeFileSync(join(cwd, "runs.json"), JSON.stringify(traces));
  const server = await startEditor(cwd, ["runs.json"]);
  return { cwd, ...server, page: await newTab(server.url) };
}

const action = (page) => page.getByRole("textbox", { name: "Step 1, action", exact: true });
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const poll = (read) => expect.poll(read, { timeout: 20_000 });
const statuses = (page) => poll(() => page.locator("nav .badge").allTextContents());
const savedTexts = (cwd) => readLines(cwd, "runs-edits/saves.jsonl").map(({ value }) => value.edits[0].text);

test("Submit saves and moves on, and Export writes what the command writes", async () => {
  const { cwd, page } = await start();
  await action(page).fill("search(query='Lisbon')");
  await press(page, "Submit");
  await heading(page, "table");
  await press(page, "Submit");
  await heading(page, traces[2].id);
  await action(page).fill("never submitted");
  await statuses(page).toEqual(["Edited", "No edits", "Draft"]);
  await page.getByText("2 of 3 submitted").waitFor();
  expect(await page.locator("img, b").count()).toBe(0);

  await press(page, "Export");
  await press(page, "Write files");
  await page.getByText("1 edited, 1 unedited").waitFor();
  expect(readLines(cwd, "runs-dataset/trajectory_dpo.jsonl")).toMatchObject([
    {
      chosen: { steps: [{ action: "search(query='Lisbon')" }] },
      rejected: { steps: [{ action: "search(queyr='Lisbon')" }] },
    },
  ]);
  tracemend(["export", "runs-edits", "--out", "out"], { cwd });
  for (const name of ["manifest.json", "trajectory_corrections.json", "trajectory_dpo.jsonl"]) {
    expect(readFileSync(join(cwd, "out", name))).toEqual(readFileSync(join(cwd, "runs-dataset", name)));
  }
});

test("broken JSON survives a reload, and belongs to its annotator", async () => {
  const { page } = await start();
  await press(page, "Next");
  await heading(page, "table");
  await action(page).fill('{"name": ');
  await page.reload();
  expect(await action(page).inputValue()).toBe('{"name": ');
  await page.getByLabel("Annotator").fill("second");
  await page.keyboard.press("Enter");
  await poll(() => action(page).inputValue()).toContain('"guests": 2');
  await statuses(page).toEqual(["To do", "To do", "To do"]);
});

test("search looks inside the steps, and the status narrows the list", async () => {
  const { page } = await start();
  const ids = () => poll(() => page.locator("nav .id").allTextContents());
  await action(page).fill("draft");
  await page.getByLabel("Search").fill("GUESTS book");
  await ids().toEqual(["table"]);
  await page.getByLabel("Search").fill("");
  await page.getByLabel("Status").selectOption("draft");
  await ids().toEqual(["weather"]);
});

test("a save that fails is shown, and goes through when the server is back", async () => {
  const { cwd, page, url, kill } = await start();
  await action(page).fill("patient");
  await kill();
  await press(page, "Submit");
  await page.getByText("The server does not answer").waitFor();
  await startEditor(cwd, ["runs.json"], url.port);
  await heading(page, "table");
  expect(savedTexts(cwd)).toEqual(["patient"]);
});

test.each([
  ["Replace it with mine", ["theirs", "mine"]],
  ["Discard mine and show that", ["theirs"]],
])("a save made elsewhere is never overwritten unasked: %s", async (choice, stored) => {
  const { cwd, page, url } = await start();
  const other = await newTab(url);
  await action(page).fill("mine");
  await action(other).fill("theirs");
  await press(other, "Submit");
  await heading(other, "table");
  await page.reload();
  await press(page, "Submit");
  await page.getByText("saved elsewhere").waitFor();
  expect(savedTexts(cwd)).toEqual(["theirs"]);
  await press(page, choice);
  await statuses(page).toEqual(["Edited", "To do", "To do"]);
  await page.getByRole("link", { name: "weather" }).click();
  await poll(() => action(page).inputValue()).toBe(stored.at(-1));
  expect(savedTexts(cwd)).toEqual(stored);
});

test("two tabs of one browser show each other's typing and saves", async () => {
  const { cwd, page, url } = await start();
  const other = await newTab(url, page.context());
  await action(other).waitFor();
  await action(page).fill("typed here");
  await poll(() => action(other).inputValue()).toBe("typed here");
  await press(page, "Submit");
  await heading(page, "table");
  await action(other).fill("typed there");
  await press(other, "Submit");
  await other.getByText("saved elsewhere").waitFor();
  expect(savedTexts(cwd)).toEqual(["typed here"]);
});

test.each(["light", "dark"])(
  "with no argument the example opens, and axe finds nothing in %s",
  async (colorScheme) => {
    const page = await newTab((await startEditor(scratch(), [])).url);
    await page.emulateMedia({ colorScheme });
    await action(page).fill("changed");
    expect(await page.locator("nav a").count()).toBe(readJson(root, "examples/traces.json").length);
    await page.evaluate(axe.source);
    const findings = () =>
      page.evaluate(async () =>
        (await window.axe.run()).violations.map(({ id, nodes }) => [id, nodes[0].html]),
      );
    expect(await findings()).toEqual([]);
    await press(page, "Export");
    expect(await findings()).toEqual([]);
  },
);
