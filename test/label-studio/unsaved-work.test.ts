import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { editorBox } from "../support/editor-box.js";
import {
  editsOf,
  exported,
  openTask,
  projectOf,
  save,
  saveButton,
  server,
} from "../support/label-studio-page.js";
import { startProxy } from "../support/proxy.js";

let browser, proxy, page;
beforeAll(async () => {
  [browser, proxy] = await Promise.all([launchBrowser(), startProxy(server.url)]);
  page = await server.logIn(browser, { origin: proxy.origin });
});
afterAll(() => Promise.all([browser?.close(), proxy?.stop()]));

const SAVES = /\/annotations(\/\d+)?\/?(\?|$)/;
const DRAFTS = /\/drafts/;

const newProject = () => projectOf([{ task: "Count the lines.", steps: ["wc -w a.txt"] }], ["--light"]);
const open = (project, on = page) => openTask(on, project, 0, ".tracemend-editor");
const action = (on = page) => editorBox(on, "Step 1, action");
const shows = (text, on = page) => expect.poll(() => action(on).inputValue(), { timeout: 30_000 }).toBe(text);
const stored = async (project) => (await exported(project)).records.map((record) => editsOf(record).action_0);
const kept = (project) =>
  page.evaluate(
    (id) =>
      Object.keys(localStorage).filter((key) => key.includes(`:${id}:`) && key.startsWith("tracemend"))
        .length,
    project.taskIds[0],
  );

/** Has `handle` answer the writes to these addresses. Gives a function that ends that. */
async function intercept(url, handle) {
  const context = page.context();
  await context.route(url, (route) =>
    route.request().method() === "GET" ? route.fallback() : handle(route),
  );
  onTestFinished(() => context.unroute(url));
  return () => context.unroute(url);
}

/** Presses Submit or Update, and waits until its request has ended in whatever way. */
async function trySave() {
  const sent = page.waitForRequest((request) => request.method() !== "GET" && SAVES.test(request.url()));
  await saveButton(page).click();
  return (await sent).response();
}

// In these tests no draft reaches the server, so only the browser can bring the text back.
const noDrafts = () => intercept(DRAFTS, (route) => route.fulfill({ status: 201, json: {} }));

test.each([
  ["a 502", (route) => route.fulfill({ status: 502, body: "Bad gateway" })],
  ["a cut connection", (route) => route.abort("connectionreset")],
])("a Submit and an Update that end in %s lose nothing in a reload", async (_, fail) => {
  const project = await newProject();
  await noDrafts();
  for (const text of ["wc -l a.txt", "wc -l < a.txt"]) {
    await open(project);
    await action().fill(text);
    const mend = await intercept(SAVES, fail);
    await trySave();
    await mend();
    expect(await server.exportProject(project.id)).not.toContain(text);
    await open(project);
    await shows(text);
    await save(page);
    expect(await stored(project)).toEqual([text]);
    await expect.poll(() => kept(project), { timeout: 30_000 }).toBe(0);
  }
});

test("the text is back after an expired login, in the queue too", async () => {
  const project = await newProject();
  await noDrafts();
  await page.goto(`/projects/${project.id}/data?labeling=1`);
  await action().fill("wc -l a.txt");
  await page.context().clearCookies({ name: "sessionid" });
  expect((await trySave()).status()).toBe(401);
  await page.goto("/user/login/");
  await page.fill("[name=email]", server.owner.email);
  await page.fill("[name=password]", server.owner.password);
  await page.press("[name=password]", "Enter");
  await page.waitForURL((url) => !url.pathname.startsWith("/user/"), { waitUntil: "commit" });
  await page.goto(`/projects/${project.id}/data?labeling=1`);
  await shows("wc -l a.txt");
  await save(page);
  expect(await stored(project)).toEqual(["wc -l a.txt"]);
  await expect.poll(() => kept(project), { timeout: 30_000 }).toBe(0);
});

test("a save whose answer was lost is not offered again", async () => {
  const project = await newProject();
  await open(project);
  await action().fill("wc -l a.txt");
  const mend = await intercept(SAVES, async (route) => (await route.fetch(), route.abort("connectionreset")));
  await trySave();
  await mend();
  await open(project);
  await shows("wc -l a.txt");
  await action().fill("wc -l < a.txt");
  expect(await page.getByText("were not submitted").count()).toBe(0);
  await save(page);
  expect(await stored(project)).toEqual(["wc -l < a.txt"]);
  await expect.poll(() => kept(project), { timeout: 30_000 }).toBe(0);
});

test("two tabs each keep their text, and neither replaces newer work unasked", async () => {
  const project = await newProject();
  await noDrafts();
  const other = await page.context().newPage();
  onTestFinished(() => other.close());
  for (const tab of [page, other]) await open(project, tab);
  await action().fill("first tab");
  await action(other).fill("second tab");
  await open(project);
  await shows("first tab");
  await open(project, other);
  await shows("second tab", other);
  await save(other);

  await open(project);
  await shows("second tab");
  await page.getByRole("button", { name: "Show them instead" }).click();
  await save(page);
  expect(await stored(project)).toEqual(["first tab"]);
  await expect.poll(() => kept(project), { timeout: 30_000 }).toBe(0);
});

test("a browser with no room says so, and the editor goes on", async () => {
  const project = await newProject();
  await open(project);
  onTestFinished(() => page.evaluate(() => localStorage.clear()));
  await page.evaluate(() => {
    for (let size = 1 << 22, at = 0; size > 0; at++) {
      try {
        localStorage.setItem(`filler${at}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await action().fill("wc -l a.txt");
  await page.getByText("no room to keep your changes").waitFor();
  await save(page);
  expect(await stored(project)).toEqual(["wc -l a.txt"]);
});
