// Times each trainer format, and an export of tasks that tracemend made, beside the default by bytes written a second.
// usage: node bench/trainers.js [workload...] [--scale X] [--runs N]
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compare, here, peerPython, printTable, scratchFolder, tracemend } from "./measure.js";

const FORMATS = ["trajectory", "trl", "openai", "llama-factory", "axolotl"];
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: "string", default: "1" }, runs: { type: "string", default: "3" } },
});
const folder = scratchFolder();
const [input, made] = ["export.json", "made.json"].map((name) => join(folder, name));
const cases = [...FORMATS.map((format) => [format, input, "--format", format]), ["tasks of our own", made]];
const outs = cases.map((_, at) => join(folder, `out-${at}`));

const rows = (positionals.length > 0 ? positionals : ["typical", "long"]).flatMap((workload) => {
  execFileSync(peerPython(), [here("make-export.py"), workload, input, "--scale", values.scale]);
  execFileSync(peerPython(), [here("made-tasks.py"), input, made, ...tracemend]);
  const times = compare(
    cases.map(([, ...words], at) => [...tracemend, "export", ...words, "--out", outs[at]]),
    { runs: Number(values.runs), before: (at) => rmSync(outs[at], { recursive: true, force: true }) },
  );
  const written = outs.map((out) => {
    const { files } = JSON.parse(readFileSync(join(out, "manifest.json"), "utf8"));
    return Object.values(files).reduce((sum, { bytes }) => sum + bytes, 0);
  });
  const speed = (at) => written[at] / times[at].seconds;
  return cases.map(([format], at) => ({
    workload,
    format,
    written: `${(written[at] / 1e6).toFixed(0)} MB`,
    time: `${times[at].seconds.toFixed(2)} s, ${times[at].megabytes.toFixed(0)} MB`,
    "share of the default's speed": (speed(at) / speed(0)).toFixed(2),
  }));
});
printTable("Trainer formats", rows);
