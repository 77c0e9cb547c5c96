// Times an export at one and ten times `typical`, and on single records at the edge of what people bring.
// It needs about 15 GB of disk.
// usage: node bench/extremes.js [part of a case's name]
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { here, peerPython, printTable, scratchFolder, timeProcess, tracemend } from "./measure.js";

const FORMATS = ["trajectory", "trl", "openai", "llama-factory", "axolotl", "contracts"];
const folder = scratchFolder();
const [input, out] = ["export.json", "out"].map((name) => join(folder, name));

const typical = (scale) => () =>
  execFileSync(peerPython(), [here("make-export.py"), "typical", input, "--seed", "9", "--scale", scale]);

const words = (count, seed) =>
  Array.from({ length: count }, (_, n) => ((n * n * seed) % 104_729).toString(36)).join(" ");
const steps = (count, length) =>
  Array.from({ length: count }, (_, n) => ({
    thought: `Step ${n}.`,
    action: `run(${n})`,
    observation: words(length, n + 2),
  }));
const single = (makeSteps, text) => () => {
  const data = { id: "t", task: "Go.", steps: makeSteps(), final_answer: "Done." };
  const result = [{ from_name: `thought_${data.steps.length - 1}`, value: { text: [text] } }];
  writeFileSync(input, JSON.stringify([{ id: 1, data, annotations: [{ id: 1, completed_by: 1, result }] }]));
};

/** A trace of 1 MB in which every other thought is edited, so that each trainer's row repeats a long prompt. */
function manyEdits() {
  const data = { id: "t", task: "Go.", steps: steps(2000, 110), final_answer: "Done." };
  const result = Array.from({ length: 1000 }, (_, n) => ({
    from_name: `thought_${2 * n}`,
    value: { text: ["Better."] },
  }));
  writeFileSync(input, JSON.stringify([{ id: 1, data, annotations: [{ id: 1, completed_by: 1, result }] }]));
}

const cases = [
  ["typical", typical("1")],
  ["typical, from a pipe", typical("1"), 0, true],
  ["typical, ten times", typical("10")],
  ["one trace of 100 MB", single(() => steps(200, 110_000), "Better.")],
  ["one trace of 10,000 steps", single(() => steps(10_000, 50), "Better.")],
  [
    "two unrelated texts of 1 MB",
    single(() => [{ thought: words(215_000, 3), action: "a" }], words(215_000, 5)),
    1,
  ],
  ...FORMATS.map((format) => [`2,000 steps with 1,000 edits, as ${format}`, manyEdits, 0, false, format]),
];
const chosen = cases.filter(([name]) => name.includes(process.argv[2] ?? ""));
const rows = chosen.map(([name, write, status = 0, isPiped, format = FORMATS[0]]) => {
  write();
  const command = [
    ...tracemend,
    "export",
    isPiped ? "-" : input,
    "--out",
    out,
    "--stale",
    "keep",
    "--format",
    format,
  ];
  const pipe = isPiped ? ["sh", "-c", 'cat "$0" | "$@"', input] : [];
  const { seconds, megabytes } = timeProcess([...pipe, ...command], status);
  const { files } = JSON.parse(readFileSync(join(out, "manifest.json"), "utf8"));
  const written = Object.values(files).reduce((sum, { bytes }) => sum + bytes, 0);
  rmSync(out, { recursive: true });
  return {
    input: `${name} (${(statSync(input).size / 1e6).toFixed(0)} MB)`,
    written: `${(written / 1e6).toFixed(0)} MB`,
    time: `${seconds.toFixed(2)} s`,
    memory: `${megabytes.toFixed(0)} MB`,
    outcome: status === 0 ? "exported" : "refused",
  };
});
printTable("Export at the extremes", rows);
