import type { FactKey } from "@tracemend/core";
import type { Status } from "../../protocol.js";

/** For each fact, its heading and what the filter box says of it, in the order in which both are offered. */
export const FACTS: Record<FactKey, { name: string; hint: string }> = {
  outcome: { name: "Outcome", hint: "success, failure or unknown" },
  task: { name: "Task", hint: "shared by the runs of one task" },
  tool: { name: "Tool", hint: "a tool that was called" },
  failed_call: { name: "Failed call", hint: "a tool whose call failed; * for any" },
  status: { name: "Progress", hint: "your own work: todo, draft, edited, …" },
  verdict: { name: "Verdict", hint: "passed or failed: the verifier on your repair" },
  reward: { name: "Reward", hint: "a number, as in reward<0.5" },
  steps: { name: "Steps", hint: "a number, as in steps>20" },
  ending: { name: "Ending", hint: "why the run stopped" },
  model: { name: "Model", hint: "the model that ran; model~gpt for a part" },
  file: { name: "File", hint: "the source file" },
  label: { name: "Label", hint: "a label that somebody gave" },
  annotator: { name: "Submitted by", hint: "somebody who submitted it" },
  id: { name: "Trace", hint: "the trace's id" },
  format: { name: "Format", hint: "the format of its log" },
};

export const STATUS_NAMES: Record<Status, string> = {
  todo: "To do",
  draft: "Draft",
  edited: "Edited",
  labelled: "Labelled",
  unedited: "No edits",
  withdrawn: "Withdrawn",
};

/** The facts that some trace has, in the order of `FACTS`. */
export function knownFacts(keys: readonly string[]): FactKey[] {
  const all = Object.keys(FACTS) as FactKey[];
  return all.filter((key) => key === "status" || keys.includes(key));
}

/** A value as the list shows it. */
export function shownValue(key: FactKey, value: string | number): string {
  if (typeof value === "number") return String(Number(value.toFixed(3)));
  if (key === "status") return STATUS_NAMES[value as Status];
  return key === "file" ? value.split(/[\\/]/).at(-1)! : value;
}
