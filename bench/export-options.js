// Times an export of `typical` with each option, from the library and in shards, beside the plain command.
// usage: node bench/export-options.js [options|library|split|shards...] [--seed N] [--scale X] [--runs N]
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { pythonEnvironment } from "../test/support/python.js";
import { compare, here, peerPython, printTable, scratchFolder, timeProcess, tracemend } from "./measure.js";

const text = (value) => ({ type: "string", default: value });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: text("1"), scale: text("1"), runs: text("5") },
});
const folder = scratchFolder();
const [input, parts, shards, config] = ["export.json", "parts", "shards", "config.yaml"].map((name) =>
  join(folder, name),
);
const outOf = (index) => join(folder, `out-${index}`);
const exporting = (source, index, ...flags) => [
  ...tracemend,
  "export",
  source,
  "--out",
  outOf(index),
  ...flags,
];
const timed = (commands) =>
  compare(commands, {
    runs: Number(values.runs),
    before: () => commands.forEach((_, index) => rmSync(outOf(index), { recursive: true, force: true })),
  });
const cell = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`;
const row = (work, ours, other, target, ratio = ours.seconds / other.seconds) => ({
  work,
  tracemend: cell(ours),
  beside: cell(other),
  ratio: ratio.toFixed(2),
  target,
});

const PARTS = 8;
const SPLIT = ["--split", "80/10/10"];
const TRL = ["--format", "trl"];
const CUT_INTO_PARTS = `
import orjson, sys
tasks = orjson.loads(open(sys.argv[1], "rb").read())
for part in range(${PARTS}):
    own = tasks[part * len(tasks) // ${PARTS} : (part + 1) * len(tasks) // ${PARTS}]
    open(f"{sys.argv[2]}/{part + 1}.json", "wb").write(orjson.dumps(own))`;

execFileSync(peerPython(), [
  here("make-export.py"),
  "typical",
  input,
  "--seed",
  values.seed,
  "--scale",
  values.scale,
]);
mkdirSync(parts);
execFileSync(peerPython(), ["-c", CUT_INTO_PARTS, input, parts]);
const deleted = Array.from({ length: 200 }, (_, n) => `trace-${97 * n}`);
writeFileSync(config, JSON.stringify({ privacy: { delete: { traces: deleted } } }));

const benches = {
  options() {
    const variants = [
      ["--split", input, ...SPLIT],
      ["--annotators latest", input, "--annotators", "latest"],
      ["--annotators agreed", input, "--annotators", "agreed"],
      ["a deletion list", input, "--config", config],
      ["--redact emails", input, "--redact", "emails"],
      [`${PARTS} files`, parts],
    ];
    const commands = variants.map(([, source, ...flags], at) => exporting(source, at + 1, ...flags));
    const [plain, ...times] = timed([exporting(input, 0), ...commands]);
    return variants.map(([name], at) =>
      row(`${name}, beside the plain export`, times[at], plain, "at most 1.3"),
    );
  },

  library() {
    const [library, source, outDir] = [here("../dist/index.js"), input, outOf(1)].map((path) =>
      JSON.stringify(path),
    );
    const script = join(folder, "library.mjs");
    writeFileSync(script, `await (await import(${library})).exportFiles(${source}, { outDir: ${outDir} });`);
    const [command, called] = timed([exporting(input, 0), [process.execPath, script]]);
    return [row("exportFiles, beside the command", called, command, "at most 1.3")];
  },

  split() {
    const python = join(pythonEnvironment(["orjson", "rapidfuzz", "datasketch"]), "python");
    const script = [python, "-B", here("split-baseline.py"), input, outOf(0)];
    const [theirs, ours, unsplit] = timed([
      script,
      exporting(input, 1, ...TRL, ...SPLIT),
      exporting(input, 2, ...TRL),
    ]);
    // A random edit can turn a placeholder into what looks like a password, which the script would not replace.
    for (const command of [script, exporting(input, 1, ...TRL, ...SPLIT, "--keep-credentials")])
      timeProcess(command);
    const whole = Number(execFileSync(python, [here("same-splits.py"), outOf(0), outOf(1)]));
    const work = `--format trl --split, as times as fast as the script; ${(100 * whole).toFixed(1)}% of its groups are whole`;
    return [
      row(work, ours, theirs, "at least 2", theirs.seconds / ours.seconds),
      row("--format trl --split, beside --format trl", ours, unsplit, "at most 1.3"),
    ];
  },

  shards: () =>
    [[], TRL, [...TRL, ...SPLIT]].map((flags) => {
      rmSync(shards, { recursive: true, force: true });
      for (let part = 1; part <= PARTS; part++) {
        const own = ["--out", shards, "--shard", `${part}/${PARTS}`];
        timeProcess([...tracemend, "export", join(parts, `${part}.json`), ...own, ...flags]);
      }
      const [single, merge] = timed([exporting(input, 0, ...flags), exporting(shards, 1, ...flags)]);
      return row(
        `the merge of ${PARTS} shards, beside one run ${flags.join(" ")}`,
        merge,
        single,
        "at most 0.25",
      );
    }),
};
printTable(
  "Export's options, as multiples of the time beside",
  (positionals.length > 0 ? positionals : Object.keys(benches)).flatMap((name) => benches[name]()),
);
