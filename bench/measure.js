import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { pythonEnvironment } from "../test/support/python.js";

export const here = (name) => fileURLToPath(new URL(name, import.meta.url));

/** The built command, as a list of words. */
export const tracemend = [process.execPath, process.env.TRACEMEND_BIN ?? here("../dist/tracemend.js")];

/** A Python that has the peers orjson and rapidfuzz. */
export const peerPython = () => join(pythonEnvironment(["orjson", "rapidfuzz"]), "python");

/** A folder that goes when the bench ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "tracemend-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)];

export const median = (values) => percentile(values, 0.5);

/** The wall time and peak memory of one whole process. */
export function timeProcess(command, expectedStatus = 0) {
  const output = execFileSync(peerPython(), [here("timed.py"), ...command], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [seconds, bytes, status] = String(output).split(" ").map(Number);
  if (status !== expectedStatus) throw new Error(`${command.join(" ")} exited with ${status}`);
  return { seconds, megabytes: bytes / 1e6 };
}

/** Times the commands in turns, so that a slow spell of the machine hits all alike. `before` is not timed. */
export function compare(commands, { runs = 3, before = () => {} } = {}) {
  const samples = commands.map(() => []);
  for (let run = 0; run < runs; run++) {
    commands.forEach((command, index) => {
      before(index);
      samples[index].push(timeProcess(command));
    });
  }
  return samples.map((times) => ({
    seconds: median(times.map(({ seconds }) => seconds)),
    megabytes: Math.max(...times.map(({ megabytes }) => megabytes)),
  }));
}

/** Prints rows, which are objects with the same keys, as a Markdown table under a line about the machine. */
export function printTable(title, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  const columns = Object.keys(rows[0]);
  console.log(`\n${title} (${cpus().length} x ${cpus()[0]?.model}, Node ${process.version})\n`);
  console.log([columns, columns.map(() => "---"), ...rows.map(Object.values)].map(line).join("\n"));
}
