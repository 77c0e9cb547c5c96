// Times `tracemend label-studio push` and `pull` beside label-studio-sdk, on one real server.
// usage: node bench/label-studio-api.js [--traces N] [--runs N]
import { equal } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { runnerImport } from "vite";
import { pythonEnvironment } from "../test/support/python.js";
import { compare, here, median, printTable, scratchFolder, timeProcess, tracemend } from "./measure.js";

const text = (value) => ({ type: "string", default: value });
const { values } = parseArgs({ options: { traces: text("5000"), runs: text("3") } });
const [count, runs] = [Number(values.traces), Number(values.runs)];
const { startLabelStudio, VERSION } = (await runnerImport(here("../test/support/label-studio.ts"))).module;

const folder = scratchFolder();
const [traces, ourFile, theirFile] = ["traces.jsonl", "ours.json", "theirs.jsonl"].map((name) =>
  join(folder, name),
);
const examples = JSON.parse(readFileSync(here("../examples/traces.json"), "utf8"));
const lineOf = (_, at) => JSON.stringify({ ...examples[at % examples.length], id: `t${at}` });
writeFileSync(traces, Array.from({ length: count }, lineOf).join("\n"));
execFileSync(tracemend[0], [tracemend[1], "tasks", traces, "--out", folder]);

const sdk = [
  join(pythonEnvironment([`label-studio==${VERSION}`]), "python"),
  "-I",
  here("label-studio-sdk.py"),
];
const ours = [...tracemend, "label-studio"];
const server = await startLabelStudio();
try {
  Object.assign(process.env, { LABEL_STUDIO_URL: server.url, LABEL_STUDIO_API_KEY: server.owner.token });
  // Each run needs a project of its own.
  const pushes = Array.from({ length: runs }, (_, run) => [
    timeProcess([...sdk, "push", folder, `SDK ${run}`]),
    timeProcess([...ours, "push", traces, "--title", `Ours ${run}`]),
  ]);
  const push = [0, 1].map((side) => ({
    seconds: median(pushes.map((pair) => pair[side].seconds)),
    megabytes: Math.max(...pushes.map((pair) => pair[side].megabytes)),
  }));
  const [again] = compare([[...ours, "push", traces, "--title", "Ours 0"]], { runs });
  const projects = (await server.api("GET", "/api/projects/")).results;
  const counts = projects.filter(({ title }) => /^(SDK|Ours) /.test(title)).map((one) => one.task_number);
  equal(
    counts.join(),
    Array(2 * runs)
      .fill(count)
      .join(),
  );

  // A project worth pulling has annotations.
  const tasks = JSON.parse(readFileSync(join(folder, "tasks.json"), "utf8"));
  const result = [
    { from_name: "action_0", to_name: "step_0", type: "textarea", value: { text: ["finish()"] } },
  ];
  const config = readFileSync(join(folder, "labeling-config.xml"), "utf8");
  const { id } = await server.createProject(config);
  for (let at = 0; at < count; at += 500) {
    const batch = tasks.slice(at, at + 500).map((task) => ({ ...task, annotations: [{ result }] }));
    await server.api("POST", `/api/projects/${id}/import`, batch);
  }
  const pull = compare(
    [
      [...sdk, "pull", `${id}`, theirFile],
      [...ours, "pull", "--project", `${id}`, "--out", ourFile],
    ],
    { runs },
  );
  const work = (pulled) =>
    JSON.stringify(pulled.map((task) => [task.id, task.data, task.annotations[0].result]));
  const lines = readFileSync(theirFile, "utf8").trim().split("\n");
  equal(lines.length, count);
  equal(work(JSON.parse(readFileSync(ourFile, "utf8"))), work(lines.map((line) => JSON.parse(line))));

  const cell = (time) => (time ? `${time.seconds.toFixed(1)} s, ${time.megabytes.toFixed(0)} MB` : "-");
  printTable(
    `${count} traces on Label Studio ${VERSION}`,
    Object.entries({ push, "push again": [undefined, again], pull }).map(([job, [theirs, mine]]) => ({
      job,
      "label-studio-sdk": cell(theirs),
      tracemend: cell(mine),
      "times as fast": theirs ? (theirs.seconds / mine.seconds).toFixed(2) : "-",
    })),
  );
} finally {
  await server.stop();
}
