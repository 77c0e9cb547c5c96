// Measures the memory of the commands that cannot let go of a trace before the input ends.
// usage: node bench/memory.js [--traces 100000] [format...]
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { LOGS, writeLog } from "./make-logs.js";
import { printTable, scratchFolder, timeProcess, tracemend } from "./measure.js";

const TARGET_MB = 300;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { traces: { type: "string", default: "100000" } },
});
const folder = scratchFolder();
const [input, out] = ["log.jsonl", "out"].map((name) => join(folder, name));
const piped = ["sh", "-c", 'cat "$0" | "$@"', input];
const commands = {
  "`check`": [...tracemend, "check", input],
  "`tasks`, from a pipe": [...piped, ...tracemend, "tasks", "-", "--out", out],
  "`tasks --compare`": [...tracemend, "tasks", input, "--compare", "overall", "--out", out],
  "`pairs`": [...tracemend, "pairs", input, "--weaker", "weak", "--out", out],
};

const rows = [];
for (const name of positionals.length > 0 ? positionals : Object.keys(LOGS)) {
  await writeLog(input, LOGS[name], Number(values.traces));
  const row = { Log: `${name}, ${LOGS[name].order} (${(statSync(input).size / 1e6).toFixed(0)} MB)` };
  for (const [title, command] of Object.entries(commands)) {
    const { seconds, megabytes } = timeProcess(command);
    rmSync(out, { recursive: true, force: true });
    row[title] =
      `${megabytes.toFixed(0)} MB, ${seconds.toFixed(1)} s${megabytes < TARGET_MB ? "" : " (missed)"}`;
  }
  rows.push(row);
}
printTable(`${values.traces} traces; the target is under ${TARGET_MB} MB`, rows);
