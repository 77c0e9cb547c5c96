import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { labelingConfig } from "@tracemend/label-studio-plugin";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { tracemend } from "../support/command.js";
import { editorBox } from "../support/editor-box.js";
import { answer, exported, openTask, save, server } from "../support/label-studio-page.js";
import { startProxy } from "../support/proxy.js";
import { call, shopFile } from "../support/shop.js";

/** `stock` goes straight to the server, and `page` through the proxy. */
let browser, proxy, stock, page;
const folder = mkdtempSync(join(tmpdir(), "tracemend-"));
const replayed = join(folder, "replayed");

function run(...args) {
  const env = { ...process.env, LABEL_STUDIO_URL: server.url, LABEL_STUDIO_API_KEY: server.owner.token };
  const { status, stdout, stderr } = tracemend(args, { env });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

// An annotator mends the shop's first run, and the team's work is pulled and replayed.
beforeAll(async () => {
  [browser, proxy] = await Promise.all([launchBrowser(), startProxy(server.url)]);
  stock = await server.logIn(browser);
  page = await server.logIn(browser, { origin: proxy.origin });
  const project = await push(shopFile("runs.jsonl"));
  await openTask(stock, project, 0);
  const mended = call("refund_item", { order_id: "A-1001", item: "mug" });
  await stock.locator('textarea[name="action_1"]').fill(JSON.stringify(mended));
  await save(stock);
  run("label-studio", "pull", "--project", String(project.id), "--out", join(folder, "work.json"));
  run("replay", join(folder, "work.json"), "--env", shopFile("env.yaml"), "--out", replayed);
});
afterAll(() => rmSync(folder, { recursive: true }));
afterAll(() => Promise.all([browser?.close(), proxy?.stop()]));

async function push(...args) {
  const summary = run("label-studio", "push", "--title", randomUUID(), ...args);
  const id = /project (\d+)/.exec(summary)[1];
  const { tasks } = await server.api("GET", `/api/tasks/?project=${id}&include=id`);
  return { id, taskIds: tasks.map((task) => task.id).sort((a, b) => a - b) };
}

const forReview = (...flags) => push("--corrections", replayed, ...flags);
const verified = async (project) => (await exported(project, ["--verified", "--format", "trl"])).sft.length;

test("the stock page shows the real result and the verdict, which a review keeps", async () => {
  const project = await forReview();
  await openTask(stock, project, 0);
  const summary = await stock.locator(".tm-replay").innerText();
  expect(summary).toContain("Passed. Reward 1");
  expect(summary).toContain("Results from the environment: step 2.");
  expect(await stock.locator(".tm-seen").nth(1).innerText()).toContain('"cents":900');
  expect(await stock.locator(".tm-other").isVisible()).toBe(false);
  await stock.locator(".tm-card").nth(1).getByLabel("Keep").check();
  await save(stock);
  expect(await verified(project)).toBe(1);
});

test("a project whose page has no frame for the verdict still takes the replayed work", async () => {
  const { id } = await server.createProject(
    labelingConfig().replace(/<View className="[^"]*tm-(replay|note-only)">.*?<\/View>/gs, ""),
  );
  run("label-studio", "push", "--project", String(id), "--corrections", replayed);
  expect((await server.api("GET", `/api/projects/${id}`)).label_config).not.toContain("replay_summary");
  expect(await verified({ id })).toBe(1);
});

test.each([[[]], [["--light"]]])("the page script shows them too, and offers no Run: %j", async (flags) => {
  const project = await forReview(...flags);
  await openTask(page, project, 0, ".tracemend-editor");
  await page.locator(".verdict").getByText("Passed.").waitFor();
  await page.getByText("From the environment", { exact: true }).waitFor();
  expect(
    await page
      .locator(".tracemend-editor")
      .getByRole("button", { name: /^(Run|Verify)/ })
      .count(),
  ).toBe(0);
  expect(await verified(project)).toBe(1);

  await editorBox(page, "Final answer").fill("I have refunded 9.00.");
  expect(await page.locator(".verdict").count()).toBe(0);
  await save(page, () => answer(page, "accept"));
  const { text } = await exported(project);
  expect(text).not.toContain("Passed.");
  expect(await verified(project)).toBe(0);
});
