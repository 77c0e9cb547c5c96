// Times the editor in a real browser, beside Potato's: node bench/editor.js [--no-peer] [--json]
// It needs a build, Chromium, and for the peer, uv.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { pythonEnvironment } from "../test/support/python.js";
import { launchBrowser } from "./launch-browser.js";

const { values: flags } = parseArgs({
  options: { "no-peer": { type: "boolean" }, json: { type: "boolean" } },
});
const bin = process.env.TRACEMEND_BIN ?? fileURLToPath(new URL("../dist/tracemend.js", import.meta.url));
const POTATO = "potato-annotation==2.12.1";
const TYPED = "a person types these words into the middle of the box, key by key. ";
/** An editor that takes seconds per key gets fewer keys. */
const TYPING_SECONDS = 20;

const WORDS = "the file test returns value error line import self config path result user order check".split(
  " ",
);
let seed = 1;
const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
function text(length) {
  let made = "";
  while (made.length < length)
    made += `${WORDS[random(WORDS.length)]}${random(4) ? "" : random(99)}${random(9) ? " " : "\n"}`;
  return made.trimEnd();
}
const step = (size) => ({ thought: text(200), action: text(size), observation: text(1500) });
const workloads = {
  "200 steps": { steps: Array.from({ length: 200 }, () => step(200)), box: 100 },
  "20 KB field": { steps: [step(20_000)], box: 0 },
  // Nothing is left for the diff to trim from either end.
  "20 KB field, both ends edited": { steps: [step(20_000)], box: 0, around: "x " },
  // Each key checks 21 edits and rebuilds the log. The peer reads no chats, so it sits this out.
  "200 steps of a chat, 20 edits, rows for trl": {
    steps: Array.from({ length: 200 }, () => step(200)),
    box: 199,
    earlierEdits: 20,
  },
};

const asChat = (steps) => [
  { role: "user", content: "Repair it." },
  ...steps.flatMap(({ action, observation }) => [
    { role: "assistant", content: action },
    { role: "user", content: observation },
  ]),
];

const CONFIG = `
annotation_task_name: bench
task_dir: .
data_files: [traces.json]
item_properties: {id_key: id, text_key: task}
output_annotation_dir: saved
server: {host: 127.0.0.1}
user_config: {allow_all_users: true}
annotation_schemes:
  - {annotation_type: trajectory_edit, name: fix, description: Repair this run}
`;

const editors = {
  tracemend: {
    command: (port) => [process.execPath, bin, "edit", "config.yaml", "--port", port],
    fields: ".field.action",
    async open(field) {
      await field.evaluate((it) => it.querySelector(".pencil")?.click());
      return field.locator("textarea.box");
    },
    enter: (page, url) => page.goto(`${url}#trace=todo`),
    submit: (page) => page.getByRole("button", { name: "Submit" }),
    isSave: (response) => response.url().endsWith("/api/save"),
  },
  Potato: {
    command: (port) => [join(pythonEnvironment([POTATO]), "potato"), "start", "config.yaml", "-p", port],
    fields: "textarea.trajedit-textarea",
    open: (field) => field,
    async enter(page, url) {
      await page.request.post(`${url}register`, {
        form: { action: "signup", email: "bench", pass: "bench" },
      });
      await page.goto(`${url}annotate`);
    },
    submit: (page) => page.locator("#next-btn"),
    isSave: (response) => response.request().method() === "POST" && response.url().includes("/annotate"),
  },
};
if (flags["no-peer"]) delete editors.Potato;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

/**
 * Runs in the page. A key costs its handlers, and then the style, layout and paint of the next frame. The idle
 * wait for that frame is the display's, and the same for any editor, so it is left out.
 */
function timeKeys() {
  let [start, handled] = [0, 0];
  addEventListener("input", () => (handled = performance.now()));
  const afterPaint = () => {
    const frame = performance.now();
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => window.onKeyTime(handled - start + performance.now() - frame);
    port2.postMessage(0);
  };
  const onKey = () => {
    start = performance.now();
    requestAnimationFrame(afterPaint);
  };
  addEventListener("keydown", onKey, true);
}

const quantile = (times, share) => times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1];
const painted = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function measure(page, editor, url, { steps, box: index, around = "", earlierEdits = 0 }) {
  const fields = page.locator(editor.fields);
  const ready = () =>
    fields
      .nth(steps.length - 1)
      .waitFor()
      .then(() => painted(page));
  await editor.enter(page, url);
  await ready();
  const opens = [];
  for (let run = 0; run < 5; run++)
    opens.push(await timed(() => page.reload({ waitUntil: "commit" }).then(ready)));

  if (earlierEdits > 0) await page.getByLabel("Rows for").selectOption("trl");
  for (let made = 0; made < earlierEdits; made++) {
    await (await editor.open(fields.nth(made * 10))).fill(text(200));
    await page.locator("input[type=checkbox]").last().check();
  }

  const box = await editor.open(fields.nth(index));
  await box.scrollIntoViewIfNeeded();
  await box.evaluate((area, around) => {
    area.value = around + area.value + around;
    area.focus();
    area.selectionStart = area.selectionEnd = area.value.length >> 1;
  }, around);
  await page.evaluate(timeKeys);
  const keys = [];
  const deadline = performance.now() + TYPING_SECONDS * 1000;
  for (const key of TYPED.repeat(2)) {
    if (performance.now() > deadline) break;
    await page.evaluate(() => void (window.keyTime = new Promise((done) => (window.onKeyTime = done))));
    await page.keyboard.type(key);
    keys.push(await page.evaluate(() => window.keyTime));
    await sleep(30);
  }
  if (!(await box.inputValue()).includes(TYPED.slice(0, keys.length))) throw new Error("Keys were lost.");

  const button = await editor.submit(page).elementHandle();
  const submit = await timed(async () => {
    const [response] = await Promise.all([
      page.waitForResponse(editor.isSave),
      button.evaluate((it) => it.click()),
    ]);
    if (response.status() >= 400) throw new Error(`The save was refused: ${await response.text()}`);
  });
  return {
    open: quantile(opens, 0.5),
    keyMedian: quantile(keys, 0.5),
    keyP95: quantile(keys, 0.95),
    keys: keys.length,
    submit,
  };
}

async function run(browser, editor, workload) {
  const cwd = mkdtempSync(join(tmpdir(), "tracemend-bench-"));
  writeFileSync(join(cwd, "config.yaml"), CONFIG);
  const { steps, earlierEdits } = workload;
  const record = earlierEdits ? { messages: asChat(steps) } : { task: "Repair it.", steps };
  const traces = ["a", "b"].map((id) => ({ id, ...record }));
  writeFileSync(join(cwd, "traces.json"), JSON.stringify(traces));
  const port = await freePort();
  const [program, ...args] = editor.command(port);
  const server = spawn(program, args, { cwd, stdio: "ignore" });
  const exited = once(server, "exit");
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 } });
  try {
    const url = `http://127.0.0.1:${port}/`;
    while (!(await fetch(url).catch(() => false))) {
      if (server.exitCode !== null) throw new Error(`${program} ${args.join(" ")} ended before it served.`);
      await sleep(200);
    }
    page.setDefaultTimeout(120_000);
    return await measure(page, editor, url, workload);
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
  for (const [workload, settings] of Object.entries(workloads)) {
    for (const [name, editor] of Object.entries(editors)) {
      if (settings.earlierEdits && name !== "tracemend") continue;
      const times = Object.entries(await run(browser, editor, settings));
      results.push({
        workload,
        editor: name,
        ...Object.fromEntries(times.map(([what, ms]) => [what, Number(ms.toFixed(1))])),
      });
    }
  }
} finally {
  await browser.close();
}
if (flags.json) console.log(JSON.stringify(results, null, 2));
else {
  console.log("Milliseconds. The target for keyP95 is under 16, and at most half of Potato's.");
  console.table(results);
}
