// The whole loop on the example shop: a small model fails, its runs are corrected, replayed and exported, TRL
// trains it on them, and `tracemend eval` measures held-out tasks before and after. Needs a build and uv.
//
//   node bench/loop/loop.js <an empty folder>
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { exportDataset } from "tracemend/exporter";
import { applyEdits, parseTrace } from "tracemend/core";
import { continueRun, Episode, Model, openEnvironment } from "tracemend/replay";
import { pythonVariables, serveModel, servingEnvironment } from "../../test/support/model-server.js";
import { tasksOf } from "./tasks.js";

const SIZES = { train: 24, test: 12 };
const PARAMETERS = { temperature: 0, max_tokens: 64 };
const MAX_TURNS = 4;

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const ENV = here("../../examples/shop/env.yaml");
const example = JSON.parse(readFileSync(here("../../examples/shop/runs.jsonl"), "utf8").split("\n")[0]);

const folder = resolve(process.argv[2]);
mkdirSync(folder, { recursive: true });
function run(program, args, { output = "inherit", mayFail = false } = {}) {
  const options = { cwd: folder, env: pythonVariables, stdio: ["ignore", output, "inherit"] };
  const { status, stdout } = spawnSync(program, args, options);
  if (status === 0 || (status === 1 && mayFail)) return stdout;
  throw new Error(`${args.join(" ")} ended with ${status}.`);
}
const python = (...args) =>
  run(join(servingEnvironment(), "python"), [here("../../examples/model.py"), ...args]);
const tracemend = (args, options) =>
  run(process.execPath, [here("../../dist/tracemend.js"), ...args], options);

async function serving(name, work) {
  const model = join(folder, name);
  const { baseUrl, close } = await serveModel(model);
  try {
    await work({ model, baseUrl });
  } finally {
    await close();
  }
}

/** Lets the model do a task from its start. Gives the run as a trace, and whether it passed. */
async function record({ id, request, orders, solution }, model, sandbox) {
  const traceWith = (answer) => {
    const messages = [
      example.messages[0],
      { role: "user", content: request },
      { role: "assistant", content: answer },
    ];
    return parseTrace({ id, task_id: id, orders, solution, messages, tools: example.tools });
  };
  const start = traceWith("?");
  const room = { op: "replace", step: null, field: "final_answer", original: "?", text: "", writer: "model" };
  let written = "";
  const onText = ({ part, text }) => (written = part === "restart" ? "" : written + text);
  const episode = new Episode(sandbox, start);
  const result = await continueRun(episode, { edits: [room] }, { model, maxTurns: MAX_TURNS, onText });
  await episode.close();
  const { ending = result.status, passed, value } = result;
  if (result.problem) console.log(`${id}: ${result.problem.cause}`);
  // A continuation drops a turn that is cut off or broken, but a log would have what the model wrote.
  if (ending !== "answered") return { trace: written.trim() && traceWith(written), passed, ending };
  return { trace: parseTrace(applyEdits(start, value.edits).trace.source), passed, ending };
}

/** The right call and answer in the place of all that the model did. The call's result is left to the replay. */
function corrected(trace, { solution: [[name, given]], answer }) {
  const edits = [
    ...trace.steps.map((_, step) => ({ op: "delete", step })),
    { op: "insert", step: 0, text: JSON.stringify({ action: { name, arguments: given } }) },
    { op: "replace", step: null, field: "final_answer", original: trace.finalAnswer.text, text: answer },
  ];
  return { trace, annotator: "model-written", edits };
}

async function correctFailures(split, endpoint) {
  const model = new Model({ ...endpoint, parameters: PARAMETERS, retries: 0 });
  const sandbox = await openEnvironment(ENV);
  const [corrections, endings] = [[], {}];
  for (const task of tasksOf(split, SIZES[split])) {
    const { trace, passed, ending } = await record(task, model, sandbox);
    const name = `${ending}, ${passed ? "passed" : "failed"}`;
    endings[name] = (endings[name] ?? 0) + 1;
    if (trace && !passed) corrections.push(corrected(trace, task));
  }
  await sandbox.close();
  console.log(`Runs of ${split}:`, endings);
  await exportDataset(corrections, { outDir: join(folder, `${split}-corrections`) });
}

function evaluate({ model, baseUrl }, report, ...more) {
  const flags = ["--model", model, "--base-url", baseUrl, "--model-params", JSON.stringify(PARAMETERS)];
  const limits = ["--max-turns", String(MAX_TURNS), "--concurrency", "1"];
  const json = tracemend(["eval", "test-corrections", "--env", ENV, ...flags, ...limits, "--json", ...more], {
    output: "pipe",
    mayFail: true,
  });
  writeFileSync(join(folder, report), json);
  const { counts, by_tool: byTool } = JSON.parse(json);
  console.log(report);
  console.table({ all: counts, ...byTool });
}

python("prepare", "base");
await serving("base", async (endpoint) => {
  for (const split of ["train", "test"]) await correctFailures(split, endpoint);
  // Not replayed, each held-out correction has one turn to ask at: the first. So a pass is a whole task done.
  evaluate(endpoint, "before.json");
});
tracemend(["replay", "train-corrections", "--env", ENV, "--out", "replayed"]);
tracemend(["export", "replayed", "--verified", "--format", "trl", "--out", "data"]);
python("train", "base", "data", "trained");
await serving("trained", (endpoint) => evaluate(endpoint, "after.json", "--compare", "before.json"));
