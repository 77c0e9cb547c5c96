// A user's program, run in a folder where tracemend is installed. usage: node use-files.js import|require
import { subscribe } from "node:diagnostics_channel";
import { createRequire } from "node:module";
import { cachedDataVersionTag } from "node:v8";
import { MessagePort } from "node:worker_threads";

// The tag changes with V8's flags.
const flags = cachedDataVersionTag();
const how = process.argv[2];
const load = how === "import" ? (name) => import(name) : createRequire(import.meta.url);
const { checkFiles, exportFiles, readFiles } = await load("tracemend");
const { exportDataset } = await load("tracemend/exporter");

let [fromThreads, children, dawdling] = [0, 0];
subscribe("child_process", () => children++);
process.on("worker", (worker) => {
  // This thread dawdles until the other has started, or it could do all the work alone.
  dawdling = setInterval(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100));
  worker.once("exit", () => clearInterval(dawdling));
});
// A thread reports its slices on a port that is made for each file.
const { on } = MessagePort.prototype;
MessagePort.prototype.on = function (event, listener) {
  const counting = (message) => {
    if (message?.index !== undefined) clearInterval(dawdling);
    if (message?.summary) fromThreads++;
    listener(message);
  };
  return on.call(this, event, event === "message" ? counting : listener);
};

async function helpersOf(work) {
  [fromThreads, children] = [0, 0];
  await work();
  return { threads: fromThreads > 0, children };
}

const config = "config.yaml";
const helpers = [
  await helpersOf(() => exportFiles(["large.json"], { outDir: `${how}/large`, format: "trl" })),
  await helpersOf(async () =>
    exportDataset(await readFiles(["large.json"]), { outDir: `${how}/read`, format: "trl" }),
  ),
];
await exportFiles(["small.json"], { config, outDir: `${how}/small`, parquet: true });
const readings = [];
for await (const { kind, trace } of await readFiles("small.json", { config }))
  readings.push(trace?.id ?? kind);
const { counts } = await checkFiles(["small.json"], { config });

// Each of these readers loads a package of its own.
const others = [];
for (const path of [`${how}/small/trajectory_sft.parquet`, "empty.eval"])
  others.push(await checkFiles([path]).catch((error) => error.name));

console.log(
  JSON.stringify({ helpers, readings, counts, others, sameFlags: flags === cachedDataVersionTag() }),
);
