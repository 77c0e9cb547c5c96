import { Json, parseTrace, readContractRow } from "@tracemend/core";
import { exportDataset } from "@tracemend/exporter";
import { rawLines, readLines, scratch } from "./command.js";

const spelt = (value) => (typeof value === "string" ? value : JSON.stringify(value));

/** Edits that take the text they replace from the trace that they are applied to. */
export const set = (step, field, value) => (trace) => {
  const original = (step === null ? trace.finalAnswer : trace.steps[step].field(field))?.text ?? "";
  return { op: "replace", step, field, original, text: spelt(value) };
};
export const answer = (text) => set(null, "final_answer", text);
export const insert = (step, value) => () => ({ op: "insert", step, text: JSON.stringify(value) });
export const remove = (step) => () => ({ op: "delete", step });
export const cut = (step) => () => ({ op: "cut", step });

export function correction(record, edits, confirmed = []) {
  const trace = parseTrace(record);
  return { trace, annotator: "7", edits: edits.map((edit) => edit(trace)), confirmed };
}

/** Exports the corrections to a scratch folder, and reads its files back. */
export async function exported(corrections, options) {
  const outDir = scratch();
  const manifest = await exportDataset([corrections].flat(), { outDir, ...options });
  const read = (name) => (name in manifest.files ? readLines(outDir, name) : undefined);
  const [sft, dpo, kto] = ["sft", "dpo", "kto"].map((kind) => read(`trajectory_${kind}.jsonl`));
  return {
    outDir,
    manifest,
    sft,
    dpo,
    kto,
    unused: read("unused_edits.jsonl"),
    problems: read("problems.jsonl"),
  };
}

export const user = (content) => ({ role: "user", content });
export const says = (content, more) => ({ role: "assistant", content, ...more });
export const result = (content, id = "c") => ({ role: "tool", tool_call_id: id, content });

/** A turn with calls, each `[name, arguments, id]`. */
export const calls = (list, more) =>
  says(null, {
    tool_calls: list.map(([name, given, id = "c"]) => ({
      id,
      type: "function",
      function: { name, arguments: spelt(given) },
    })),
    ...more,
  });

/** The rows of one file of contracts, as readings to export again. */
export const readBack = (outDir, kind) =>
  rawLines(outDir, `trajectory_${kind}.jsonl`).map((line) => readContractRow(Json.parse(line)));
