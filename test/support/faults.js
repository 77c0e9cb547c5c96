// Scores ways of finding a run's fault on tau-bench's 200 runs. `faults.jsonl` is the truth: it lists, for each
// failed run, the changes that the benchmark does not expect and the expected ones that are missing.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { gunzipSync } from "node:zlib";

/** The failed runs, each with its truth and the passing runs of its task. `core` is `tracemend/core`. */
export function failedRuns(core, dataFolder) {
  const read = (name) => readFileSync(join(dataFolder, "repairs", name));
  const records = JSON.parse(gunzipSync(read("runs.json.gz")));
  const options = { tools: core.Json.parse(read("tools.json")) };
  const runs = records.map((record) => ({
    record,
    trace: core.parseTrace(record),
    // The same run with nothing in it that tells what was expected.
    blind: core.parseTrace({ messages: record.traj, success: record.reward === 1 }),
  }));
  const cases = String(read("faults.jsonl"))
    .trim()
    .split("\n")
    .map((line) => {
      const { trace_id: id, unwanted_steps: unwanted, missing_calls: missing } = JSON.parse(line);
      const { record, trace, blind } = runs.find((run) => run.trace.id === id);
      const passing = runs
        .filter((run) => run.record.task_id === record.task_id && run.record.reward === 1)
        .map((run) => run.blind);
      return { trace, blind, passing, unwanted, missing };
    });
  return { runs, cases, options };
}

/** The two simple rules. Unlike the product, they are told which of the benchmark's tools write. */
export function simpleRules(core) {
  const writes = (trace) =>
    trace.steps.flatMap((step, index) => {
      const call = step.field("action") && core.toolCallOf(step.field("action"));
      const isWrite = /^(book_|cancel_|update_|send_)/.test(call?.name ?? "");
      if (!isWrite || step.field("observation").text.startsWith("Error")) return [];
      return { index, call: [call.name, call.arguments.toJSON()] };
    });
  return {
    firstWrite: ({ blind }) => writes(blind)[0]?.index,
    firstWriteOfNoPassingRun: ({ blind, passing }) =>
      writes(blind).find(
        ({ call }) => !passing.flatMap(writes).some((other) => isDeepStrictEqual(call, other.call)),
      )?.index,
  };
}

/** In how many of the cases `find` gives the first unwanted step. */
export const found = (cases, find) => cases.filter((one) => find(one) === one.unwanted[0]).length;
