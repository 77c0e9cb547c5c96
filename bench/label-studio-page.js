// Times opening and submitting a long trace on a real Label Studio, with and without the page script.
// usage: node bench/label-studio-page.js [--steps N] [--runs N]
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { runnerImport } from "vite";
import { here, median, printTable, scratchFolder, tracemend } from "./measure.js";

const support = async (name) => (await runnerImport(here(`../test/support/${name}.ts`))).module;
const [{ startLabelStudio }, { launchBrowser }] = [await support("label-studio"), await support("browser")];
const { values } = parseArgs({
  options: { steps: { type: "string", default: "200" }, runs: { type: "string", default: "3" } },
});
const [node, bin] = tracemend;

/** How many times as fast as the bare config a task must open, as `tasks` and `push` make it with no options. */
const TARGET = 2;

const steps = Array.from({ length: Number(values.steps) }, (_, index) => ({
  thought: `Part ${index} of the report is next, so I read it and look for the totals. `.repeat(2),
  action: `read_file(path='report/part-${index}.csv')`,
  observation: `region,quarter,total\n${`north,${index},1200\n`.repeat(30)}`,
}));
const traces = Array.from({ length: Number(values.runs) }, (_, id) => ({
  id,
  task: "Sum the report.",
  steps,
}));

/** What a team would write for itself: the same text, two boxes a step, and no other control. */
const BARE_CONFIG = `<View><Header value="$task"/><Repeater on="$steps" indexFlag="{{idx}}"><View>${[
  "thought",
  "action",
]
  .map(
    (field) =>
      `<Text name="original_${field}_{{idx}}" value="$steps[{{idx}}].${field}"/>` +
      `<TextArea name="${field}_{{idx}}" toName="original_${field}_{{idx}}" value="$steps[{{idx}}].${field}" rows="2" maxSubmissions="1" editable="true"/>`,
  )
  .join("")}<Text name="observation_{{idx}}" value="$steps[{{idx}}].observation"/></View></Repeater></View>`;

function generated(...flags) {
  const folder = scratchFolder();
  const input = join(folder, "traces.json");
  writeFileSync(input, JSON.stringify(traces));
  execFileSync(node, [bin, "tasks", input, "--out", folder, ...flags]);
  return ["labeling-config.xml", "tasks.json"].map((name) => readFileSync(join(folder, name), "utf8"));
}

/** Waits until the page has been free of long tasks for a second, and gives the time at which the last ended. */
function untilIdle(page) {
  return page.evaluate(async () => {
    let busyUntil = performance.now();
    const note = (entries) => {
      for (const { startTime, duration } of entries) busyUntil = Math.max(busyUntil, startTime + duration);
    };
    const observer = new PerformanceObserver((list) => note(list.getEntries()));
    observer.observe({ type: "longtask" });
    do {
      await new Promise((resolve) => setTimeout(resolve, 200));
      note(observer.takeRecords());
    } while (performance.now() - busyUntil < 1000);
    return busyUntil / 1000;
  });
}

async function timeTask(page, server, project, task, selector) {
  await page.goto(`/projects/${project}/data?task=${task}`);
  let box = page.locator(selector).first();
  await box.waitFor();
  const open = await untilIdle(page);
  // The page script's editor makes a field's box only when it is opened.
  if (await box.evaluate((it) => it.matches("button"))) {
    await box.click();
    box = page.locator(".tracemend-editor textarea").first();
  }
  await box.fill("An edited thought.");
  await untilIdle(page);
  const saved = page.waitForResponse((response) => /\/annotations\?/.test(response.url()));
  const start = performance.now();
  await page.locator('.lsf-controls button[name="submit"]').dispatchEvent("click");
  await saved;
  const submit = (performance.now() - start) / 1000;
  const { annotations } = await server.api("GET", `/api/tasks/${task}`);
  if (!JSON.stringify(annotations).includes("An edited thought.")) throw new Error("The edit was not saved.");
  return { open, submit };
}

const [server, browser] = await Promise.all([startLabelStudio(), launchBrowser()]);
const proxy = spawn(node, [bin, "label-studio", "proxy", "--url", server.url, "--port", "0", "--json"]);
try {
  const { origin } = new URL(JSON.parse(await once(proxy.stdout, "data")).url);
  const [stock, editor] = ['textarea[name="thought_0"]', ".tracemend-editor .pencil"];
  const rows = [];
  for (const [name, made, at, selector, target] of [
    ["stock boxes, bare config", [BARE_CONFIG, traces.map((data) => ({ data }))], server.url, stock],
    ["stock boxes, the default", generated(), server.url, stock, TARGET],
    ["page script, the default", generated(), origin, editor, TARGET],
    ["page script, --light", generated("--light"), origin, editor],
  ]) {
    const { id, taskIds } = await server.createProject(...made);
    const page = await server.logIn(browser, { origin: at });
    page.setDefaultTimeout(600_000);
    const times = [];
    for (const task of taskIds) times.push(await timeTask(page, server, id, task, selector));
    await page.context().close();
    rows.push({
      name,
      target,
      open: median(times.map(({ open }) => open)),
      submit: median(times.map(({ submit }) => submit)),
    });
  }
  const cell = (row, key) => `${row[key].toFixed(1)} s (${(rows[0][key] / row[key]).toFixed(1)}x)`;
  printTable(
    `A trace of ${steps.length} steps in Label Studio ${server.version}; in brackets, times as fast as the first row`,
    rows.map((row) => ({
      page: row.name,
      open: cell(row, "open"),
      "target for open": row.target ? `${row.target}x` : "",
      submit: cell(row, "submit"),
    })),
  );
} finally {
  proxy.kill();
  await Promise.all([browser.close(), server.stop()]);
}
