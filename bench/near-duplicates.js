// Times the search for near-duplicates beside datasketch's MinHash LSH, on made-up texts with planted copies.
// With --commands, it also times `export --split` and `audit` on as many traces.
// usage: node bench/near-duplicates.js [rows...] [--runs N] [--peer-up-to ROWS] [--commands]
import {
  closeSync,
  createReadStream,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { pythonEnvironment } from "../test/support/python.js";
import { compare, here, printTable, scratchFolder, tracemend } from "./measure.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: "string", default: "3" },
    "peer-up-to": { type: "string", default: "100000" },
    commands: { type: "boolean" },
    child: { type: "boolean" },
  },
});

/** Our side of the race: a text on each line in, a cluster for each line out. */
async function cluster(input, output) {
  const { NearDuplicates } = await import(pathToFileURL(join(dirname(tracemend[1]), "exporter.js")));
  const index = new NearDuplicates();
  const numbers = [];
  for await (const line of createInterface(createReadStream(input))) numbers.push(index.add(line));
  const clusters = index.clusters();
  writeFileSync(output, JSON.stringify(numbers.map((number) => clusters[number])));
}

let state = 1;
const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
/** From 1 up to `most`, as often as words are by their rank. */
const zipf = (most) => Math.floor(most ** random());
const latin = () => (zipf(50_000) * 7919).toString(36);
const han = () => String.fromCodePoint(0x4e00 + zipf(4000));

function overlap(a, b) {
  const [mine, theirs] = [a, b].map(
    (words) => new Set([...words, ""].map((word, at) => `${words[at - 1]} ${word}`)),
  );
  const shared = [...mine].filter((pair) => theirs.has(pair)).length;
  return shared / (mine.size + theirs.size - shared);
}

/** Every tenth row is a copy of the one before, with up to 15% of its words changed. One text in 7 is Chinese. */
function writeTexts(count, textFile, recordFile) {
  const files = [textFile, recordFile].map((path) => path && openSync(path, "w"));
  const near = new Set();
  let words, draw;
  for (let row = 0; row < count; row++) {
    if (row % 10 === 9) {
      const [original, rate] = [words, 0.15 * random()];
      words = original.map((word) => (random() < rate ? draw() : word));
      if (overlap(original, words) >= 0.7) near.add(row);
    } else {
      draw = row % 7 === 0 ? han : latin;
      words = Array.from({ length: 20 + Math.floor(120 * random()) }, draw);
    }
    const task = words.join(draw === han ? "" : " ");
    writeSync(files[0], `${task}\n`);
    if (!recordFile) continue;
    const edits = [
      { step_index: 0, field: "action", original_text: `find(${row})`, edited_text: `get(${row})` },
    ];
    const record = { trace_id: row, original_trace: { task, steps: [`find(${row})`] }, edits };
    writeSync(files[1], `${JSON.stringify(record)}\n`);
  }
  for (const file of files) if (file) closeSync(file);
  return near;
}

function score(output, near) {
  const clusters = JSON.parse(readFileSync(output, "utf8"));
  const found = [...near].filter((row) => clusters[row] === clusters[row - 1]).length;
  const wrong = clusters.length - new Set(clusters).size - found;
  return { recall: `${((100 * found) / near.size).toFixed(2)}% of ${near.size}`, "false joins": wrong };
}

function bench() {
  const folder = scratchFolder();
  const [texts, records, data, ...outs] = ["texts", "records", "data", "ours", "theirs"].map((name) =>
    join(folder, name),
  );
  const table = [];
  for (const rows of positionals.length > 0 ? positionals.map(Number) : [100_000, 1_000_000]) {
    const near = writeTexts(rows, texts, values.commands && records);
    const commands = { tracemend: [process.execPath, here("near-duplicates.js"), "--child", texts, outs[0]] };
    if (rows <= Number(values["peer-up-to"])) {
      const python = join(pythonEnvironment(["datasketch"]), "python");
      commands.datasketch = [python, here("near-duplicates.py"), texts, outs[1]];
    }
    const scored = Object.keys(commands).length;
    if (values.commands) {
      commands["export --split"] = [...tracemend, "export", records, "--out", data, "--split", "80/10/10"];
      commands.audit = [...tracemend, "audit", data];
    }
    const before = (index) => index === scored && rmSync(data, { recursive: true, force: true });
    const times = compare(Object.values(commands), { runs: Number(values.runs), before });
    Object.keys(commands).forEach((program, index) => {
      const { seconds, megabytes } = times[index];
      table.push({
        rows,
        program,
        time: `${seconds.toFixed(2)} s`,
        "times ours": index < scored ? (seconds / times[0].seconds).toFixed(1) : "",
        memory: `${megabytes.toFixed(0)} MB`,
        ...(index < scored ? score(outs[index], near) : { recall: "", "false joins": "" }),
      });
    });
  }
  printTable("Near-duplicates from a Jaccard index of 0.7, with equal shingles and bands", table);
}

if (values.child) await cluster(...positionals);
else bench();
