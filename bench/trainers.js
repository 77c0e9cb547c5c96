// Times each trainer format beside the default one, by the bytes that it writes per second.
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
const input = join(folder, "export.json");
const outs = FORMATS.map((format) => join(folder, format));

const rows = (positionals.length > 0 ? positionals : ["typical", "long"]).flatMap((workload) => {
  execFileSync(peerPython(), [here("make-export.py"), workload, input, "--scale", values.scale]);
  const times = compare(
    FORMATS.map((format, at) => [...tracemend, "export", input, "--format", format, "--out", outs[at]]),
    { runs: Number(values.runs), before: (at) => rmSync(outs[at], { recursive: true, force: true }) },
  );
  const written = outs.map((out) => {
    const { files } = JSON.parse(readFileSync(join(out, "manifest.json"), "utf8"));
    return Object.values(files).reduce((sum, { bytes }) => sum + bytes, 0);
  });
  const speed = (at) => written[at] / times[at].seconds;
  return FORMATS.map((format, at) => ({
    workload,
    format,
    written: `${(written[at] / 1e6).toFixed(0)} MB`,
    time: `${times[at].seconds.toFixed(2)} s, ${times[at].megabytes.toFixed(0)} MB`,
    "share of the default's speed": (speed(at) / speed(0)).toFixed(2),
  }));
});
printTable("Trainer formats", rows);
