// Times `tracemend tasks` beside orjson loading the same traces and dumping them as bare tasks.
// usage: node bench/tasks.js [workload...] [--scale X] [--runs N]
import { execFileSync } from "node:child_process";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compare, here, peerPython, printTable, scratchFolder, tracemend } from "./measure.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: "string", default: "1" }, runs: { type: "string", default: "5" } },
});
const python = peerPython();
const folder = scratchFolder();
const [made, input, ...outs] = ["export.json", "traces.json", "bare.json", "full", "light"].map((name) =>
  join(folder, name),
);
const rewrite = (item, from, to) => [
  python,
  "-c",
  `import orjson, sys; open(sys.argv[2], "wb").write(orjson.dumps([${item} for r in orjson.loads(open(sys.argv[1], "rb").read())]))`,
  from,
  to,
];
const size = (path) => `${(statSync(path).size / 1e6).toFixed(0)} MB`;

const rows = (positionals.length > 0 ? positionals : ["typical", "long"]).map((workload) => {
  execFileSync(python, [here("make-export.py"), workload, made, "--scale", values.scale]);
  execFileSync(python, rewrite('r["data"]', made, input).slice(1));
  const tasks = [...tracemend, "tasks", input, "--edit", "thought,action,final_answer", "--out"];
  const [peer, full, light] = compare(
    [rewrite('{"data": r}', input, outs[0]), [...tasks, outs[1]], [...tasks, outs[2], "--light"]],
    {
      runs: Number(values.runs),
      before: (index) => rmSync(outs[index], { recursive: true, force: true }),
    },
  );
  const cell = ({ seconds, megabytes }) =>
    `${seconds.toFixed(2)} s (${(seconds / peer.seconds).toFixed(2)}x), ${megabytes.toFixed(0)} MB`;
  return {
    workload,
    input: size(input),
    output: size(join(outs[1], "tasks.json")),
    orjson: cell(peer),
    tasks: cell(full),
    "tasks --light": cell(light),
  };
});
printTable("Making tasks; in brackets, times as long as orjson", rows);
