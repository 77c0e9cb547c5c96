import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { readJson, readLines, root, scratch, tracemend } from "../support/command.js";
import { openTask, save, server } from "../support/label-studio-page.js";

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

test("choices clicked in the documented Pairwise config become pairs", async () => {
  const [, config] = /```xml\n(.*?)```/s.exec(readFileSync(join(root, "docs/preferences.md"), "utf8"));
  const tasks = [0, 1, 2].map((at) => ({
    data: { prompt: `Question ${at}`, answer1: `First ${at}`, answer2: `Second ${at}` },
  }));
  const project = await server.createProject(config, tasks);
  const page = await server.logIn(browser);
  const form = page.locator(".lsf-main-view");
  const clicks = [["First 0"], ["Second 1", "Both would do"], ["It is a tie"]];
  for (const [index, texts] of clicks.entries()) {
    await openTask(page, project, index, ".lsf-main-view .ant-rate");
    await form.locator(".ant-rate-star").nth(3).click();
    for (const text of texts) await form.getByText(text).click();
    await save(page);
  }

  const cwd = scratch();
  const pairs = async (type, name) => {
    writeFileSync(join(cwd, name), await server.exportProject(project.id, type));
    return tracemend(["pairs", name, "--out", "out"], { cwd });
  };
  expect(await pairs("JSON", "votes.json")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("tied: 1"),
  });
  expect(readJson(cwd, "out/manifest.json").rankings).toMatchObject([{ criterion: "helpfulness", votes: 3 }]);
  const rows = readLines(cwd, "out/trajectory_dpo.jsonl");
  expect(
    rows
      .map(({ chosen, criterion, scope, votes }) => [
        chosen.final_answer.value,
        criterion,
        scope,
        votes[0].confidence,
      ])
      .sort(),
  ).toEqual([
    ["First 0", "helpfulness", "local_error", 0.8],
    ["Second 1", "helpfulness", "fine_grained", 0.8],
  ]);
  for (const [type, name] of [
    ["JSON_MIN", "min.json"],
    ["CSV", "votes.csv"],
  ])
    expect(await pairs(type, name)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("JSON export"),
    });
});
