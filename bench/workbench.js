// `tracemend edit` on a large input, through its page in Chromium: how soon it shows traces, how fast it answers, and
// how much memory its server takes. Usage: node bench/workbench.js [traces] [seed]. It reads /proc, so it needs Linux.
// Beside each time stands the processor time of the server's thread, which other load on the machine changes less.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseTrace } from "../dist/core.js";
import { launchBrowser } from "./launch-browser.js";
import { percentile, printTable, scratchFolder, tracemend } from "./measure.js";
import { madeRuns, randomNumbers, randomWord, TOOLS, writeLines } from "./workbench-traces.js";

const [count = 100_000, seed = 1] = process.argv.slice(2).map(Number);
const ROUNDS = Number(process.env.ROUNDS ?? 60);
const ANNOTATOR = "annotator";
const folder = scratchFolder();
const random = randomNumbers(seed + 1);
const below = (limit) => Math.floor(random() * limit);

const FILTERS = [
  () => `outcome=failure steps>${below(10)}`,
  () => `tool=${TOOLS[below(TOOLS.length)]} -failed_call=*`,
  () => `task=${below(count / 8)}`,
  () => `id~${below(1000)}`,
  () => `status=todo,edited model=model-${below(4)} reward<${random().toFixed(2)}`,
];
// Words are drawn as often as they stand in the traces, so many are in nearly all of them.
const SEARCHES = [
  () => `"${randomWord(random)}"`,
  () => `"${randomWord(random).slice(0, 1 + below(4))}"`,
  () => `"${randomWord(random)} ${randomWord(random)}"`,
  () => `"${randomWord(random)}" "${randomWord(random)}" outcome=failure`,
  () => `#W${below(1e5)}`,
];
const VIEWS = [
  "sort=-id",
  "sort=steps",
  "sort=-task",
  "group=task&groups=pass_rate",
  "group=tool",
  "group=label",
];

function startServer() {
  const [node, ...words] = tracemend;
  const options = { cwd: folder, stdio: ["ignore", "pipe", "inherit"] };
  const child = spawn(node, [...words, "edit", "runs.jsonl", "--port", "0"], options);
  process.on("exit", () => child.kill());
  const printed = (pattern) =>
    new Promise((resolve, reject) => {
      child.stdout.on("data", (text) => pattern.test(text) && resolve(pattern.exec(text)[0]));
      child.on("close", (status) => reject(new Error(`tracemend edit ended with ${status}`)));
    });
  return {
    url: printed(/http:\S+/),
    read: printed(/^Read /m),
    megabytes: () =>
      (/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1] * 1024) / 1e6,
    processorMs: () => readFileSync(`/proc/${child.pid}/schedstat`, "utf8").split(" ")[0] / 1e6,
    stop: () => (child.kill(), once(child, "exit")),
  };
}

/** Runs in the page. Gives the milliseconds from a user's action to the frame after its result is drawn. */
async function timeInPage({ filter, view, row }) {
  const task = () => new Promise((resolve) => setTimeout(resolve));
  const until = async (test) => {
    for (const start = performance.now(); !test(); await new Promise(requestAnimationFrame))
      if (performance.now() - start > 30_000) throw new Error(`No result for ${filter ?? view ?? row}`);
  };
  const answers = {};
  const { json } = Response.prototype;
  Response.prototype.json = async function () {
    return (answers[this.url.split("/").at(-1)] = await json.call(this));
  };
  const listIsDrawn = () =>
    answers.list && document.querySelector("#traces .id")?.textContent === answers.list.rows[0]?.id;
  const box = document.querySelector("#filter");
  if (filter) {
    box.value = filter;
    box.dispatchEvent(new Event("input"));
    await task();
  }
  const start = performance.now();
  if (filter) {
    box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    await until(listIsDrawn);
  } else if (view) {
    location.hash = view;
    await until(view.startsWith("group") ? () => answers.groups : listIsDrawn);
  } else {
    const link = document.querySelectorAll("#traces .id")[row];
    const editor = () => document.querySelector(".tracemend-editor")?.shadowRoot.querySelector(".card");
    const before = editor();
    link.click();
    await until(() => editor() && editor() !== before);
  }
  await task();
  Response.prototype.json = json;
  return performance.now() - start;
}

async function measure(browser, name, afterwards) {
  const page = await browser.newPage();
  const start = performance.now();
  const server = startServer();
  const seconds = () =>
    `${((performance.now() - start) / 1000).toFixed(1)} (server ${(server.processorMs() / 1000).toFixed(1)})`;
  const url = await server.url;
  await page.goto(url);
  await page.locator("#traces .id").first().waitFor();
  const row = { start: name, "first traces, s (target 2)": seconds() };
  await server.read;
  row["all read, s"] = seconds();
  await page.reload();
  await page.locator("#traces .id").first().waitFor();

  const actions = {
    // A filter that is already applied would ask nothing, so each gets a condition of its own that changes no result.
    filter: (round) => ({ filter: `${FILTERS[round % FILTERS.length]()} steps<${1000 + round}` }),
    search: (round) => ({ filter: `${SEARCHES[round % SEARCHES.length]()} steps<${1000 + round}` }),
    "sort or group": (round) => ({ view: VIEWS[round % VIEWS.length] }),
    trace: (round) => ({ row: round % 10 }),
  };
  for (const [kind, action] of Object.entries(actions)) {
    const [times, serverTimes] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      if (kind === "trace" && round % 10 === 0)
        await page.evaluate(timeInPage, { filter: `id~${round / 10 + 1}` });
      const before = server.processorMs();
      times.push(await page.evaluate(timeInPage, action(round)));
      serverTimes.push(server.processorMs() - before);
    }
    const [whole, ofServer] = [times, serverTimes].map((values) => percentile(values, 0.95).toFixed(0));
    row[`${kind}, ms at p95 (target 100)`] = `${whole} (server ${ofServer})`;
  }
  await page.close();
  const keys = await allKeys(new URL(url));
  row["MB (target 300)"] = server.megabytes().toFixed(0);
  await server.stop();
  await afterwards?.(keys);
  return row;
}

/** Pages through the whole list, which is also as much as a long day of scrolling asks of the server's memory. */
async function allKeys(url) {
  const keys = [];
  while (keys.length < count) {
    const body = JSON.stringify({ annotator: ANNOTATOR, offset: keys.length, limit: 1000 });
    const response = await fetch(new URL("api/list", url), {
      method: "POST",
      headers: { origin: url.origin },
      body,
    });
    const { rows, total } = await response.json();
    if (total !== count) throw new Error(`The list has ${total} of ${count} traces.`);
    keys.push(...rows.map(({ key }) => key));
  }
  return keys;
}

/** A submission for every trace, as the lines of a store. */
function* madeSaves(keys) {
  let number = 0;
  for (const source of madeRuns(count, seed)) {
    const { id, format, finalAnswer } = parseTrace(source);
    const original = finalAnswer.text;
    const edits = [
      { op: "replace", step: null, field: "final_answer", original, text: `${original} Sorry.` },
    ];
    const value = { edits, confirmed: [], labels: { steps: [], outcome: "failure" } };
    const save = {
      tracemend_save: 1,
      trace_key: keys[number++],
      annotator: ANNOTATOR,
      value,
      read_as: { id, format: format.name },
    };
    yield `${JSON.stringify(save).slice(0, -1)},"source":${source}}`;
  }
}

const megabytesOf = (...paths) =>
  (paths.reduce((sum, path) => sum + statSync(path).size, 0) / 1e6).toFixed(0);

const [input, store] = [join(folder, "runs.jsonl"), join(folder, "runs-edits")];
await writeLines(input, madeRuns(count, seed));
const browser = await launchBrowser();
const rows = [
  await measure(browser, "first"),
  await measure(browser, "again", (keys) => writeLines(join(store, "saves.jsonl"), madeSaves(keys))),
  await measure(browser, "again, with a save for every trace"),
];
await browser.close();
const index = join(store, ".tracemend-index-saves.jsonl");
const indexFiles = readdirSync(index).map((name) => join(index, name));
printTable(
  `${count} traces of ${megabytesOf(input)} MB, with an index of ${megabytesOf(...indexFiles)} MB`,
  rows,
);
