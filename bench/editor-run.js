// Times Run at step 50 of a trace, from the click to the painted result: node bench/editor-run.js [--json]
// It needs a build and Chromium. The tool's own time is not subtracted, so the figures are an upper bound.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { start } from "../examples/shop/shop.js";
import { launchBrowser } from "./launch-browser.js";

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const bin = process.env.TRACEMEND_BIN ?? inProject("dist/tracemend.js");
const [STEPS, STEP, TRIES, TARGET_MS] = [60, 50, 40, 200];

const read = (order_id) => ({ name: "get_order", arguments: { order_id } });
const write = (address) => ({ name: "change_address", arguments: { order_id: "A-1002", address } });
const workloads = {
  "a read": (attempt) => read(`B-${attempt}`),
  "a write, so that all 60 calls run again": (attempt) => write(`${attempt} New Road`),
};

/** A run of the example shop in which every fifth call writes. */
function record() {
  const shop = start();
  const messages = Array.from({ length: STEPS }, (_, at) => {
    const call = at % 5 === 2 ? write(`${at} Old Road`) : read("A-1002");
    const made = {
      id: `c${at}`,
      type: "function",
      function: { ...call, arguments: JSON.stringify(call.arguments) },
    };
    return [
      { role: "assistant", tool_calls: [made] },
      { role: "tool", tool_call_id: made.id, content: JSON.stringify(shop.call(call)) },
    ];
  });
  return {
    messages: [
      { role: "user", content: "Move my lamp." },
      ...messages.flat(),
      { role: "assistant", content: "Done." },
    ],
  };
}

/** Runs in the page. */
function timeRun(button) {
  const card = button.closest(".card");
  const begun = performance.now();
  return new Promise((done) => {
    const watcher = new MutationObserver(() => {
      if (!card.querySelector(".real")) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - begun)));
    });
    watcher.observe(card, { subtree: true, childList: true });
    button.click();
  });
}

async function measure(browser, callOf) {
  const cwd = mkdtempSync(join(tmpdir(), "tracemend-bench-"));
  writeFileSync(join(cwd, "runs.json"), JSON.stringify([record()]));
  const args = [bin, "edit", "runs.json", "--env", inProject("examples/shop/env.yaml"), "--port", "0"];
  const server = spawn(process.execPath, args, { cwd, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(server, "exit");
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 } });
  try {
    const [printed] = await Promise.race([once(server.stdout, "data"), exited]);
    await page.goto(`${/http:\S+/.exec(printed)[0]}#trace=todo`);
    const times = [];
    await page.getByLabel(`Edit: Step ${STEP}, action`).click();
    for (let attempt = 0; attempt < TRIES; attempt++) {
      await page.getByLabel(`Step ${STEP}, action`, { exact: true }).fill(JSON.stringify(callOf(attempt)));
      times.push(await page.getByLabel(`Run: Step ${STEP}, action`).evaluate(timeRun));
    }
    const first = Math.round(times[0]);
    const quantile = (share) => Math.round(times.toSorted((a, b) => a - b)[Math.ceil(TRIES * share) - 1]);
    return { first, median: quantile(0.5), p95: quantile(0.95) };
  } finally {
    await page.close();
    server.kill();
    await exited;
    rmSync(cwd, { recursive: true, force: true });
  }
}

const browser = await launchBrowser();
const results = [];
try {
  for (const [workload, callOf] of Object.entries(workloads))
    results.push({ workload, ...(await measure(browser, callOf)) });
} finally {
  await browser.close();
}
if (process.argv.includes("--json")) console.log(JSON.stringify(results, null, 2));
else {
  console.log(`Milliseconds. The target for p95 is under ${TARGET_MS}.`);
  console.table(results);
}
