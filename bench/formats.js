// Times `tracemend check` on each trace format beside orjson's load and dump of the same file.
// usage: node bench/formats.js [name...] [--megabytes N] [--runs N]
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compare, here, peerPython, printTable, scratchFolder, tracemend } from "./measure.js";

const text = (value) => ({ type: "string", default: value });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { megabytes: text("50"), runs: text("3") },
});

const PEER = `import orjson, sys
for line in open(sys.argv[1], "rb"): sys.stdout.buffer.write(orjson.dumps(orjson.loads(line)))`;

function recordsOf(file) {
  const content = readFileSync(file, "utf8");
  if (file.endsWith(".txt")) return [{ text: content }];
  if (file.endsWith(".jsonl"))
    return content
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const value = JSON.parse(content);
  return Array.isArray(value) && !value[0].role ? value : [value];
}

// The fixtures are dense with tiny messages. The public runs, where they are at hand, have realistic ones.
const data = process.env.TRACEMEND_TEST_DATA;
const folders = [here("../packages/core/src/formats/fixtures"), ...(data ? [join(data, "traces")] : [])];
const input = join(scratchFolder(), "traces.jsonl");
const rows = folders.flatMap((folder, isPublic) =>
  readdirSync(folder)
    .filter(
      (name) =>
        !name.endsWith(".md") &&
        (positionals.length === 0 || positionals.some((word) => name.includes(word))),
    )
    .map((name) => {
      const lines = recordsOf(join(folder, name))
        .map((record) => `${JSON.stringify(record)}\n`)
        .join("");
      // Each copy gets ids or a text of its own, or it would be a repeat or more of the same trace.
      const copies = Array.from({ length: Math.ceil((values.megabytes * 1e6) / lines.length) }, (_, copy) =>
        lines
          .replace(
            /"(traceId|trace_id|trajectory_id|sessionId|uuid|parentUuid|text)":"|"(system|human)","(content|value)":"/g,
            `$&${copy}-`,
          )
          .replace(/"id":"(chatcmpl|msg_|resp_)|^\{"id":"/gm, `$&${copy}-`)
          .replace(/"task_id":/g, `$&${copy + 1}00`),
      );
      writeFileSync(input, copies.join(""));
      const commands = [
        [peerPython(), "-c", PEER, input],
        [...tracemend, "check", input],
      ];
      const [theirs, ours] = compare(commands, { runs: Number(values.runs) });
      return {
        file: `${isPublic ? "public " : ""}${name}`,
        orjson: `${theirs.seconds.toFixed(2)} s`,
        tracemend: `${ours.seconds.toFixed(2)} s, ${ours.megabytes.toFixed(0)} MB`,
        "times its time": (ours.seconds / theirs.seconds).toFixed(2),
      };
    }),
);
printTable(`Reading ${values.megabytes} MB of each trace format`, rows);
