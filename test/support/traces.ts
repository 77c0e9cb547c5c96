import { readFileSync } from "node:fs";
import {
  applyEdits,
  describeProblem,
  fieldAt,
  parseTrace,
  reactRecord,
  readRecords,
  readTraces,
} from "@tracemend/core";

export const fixture = (name) => new URL(`../../packages/core/src/formats/fixtures/${name}`, import.meta.url);

export async function readingsIn(text, options?) {
  const readings = [];
  for await (const reading of readTraces(readRecords([Buffer.from(text)]), options)) readings.push(reading);
  return readings;
}

/** The traces in a file, which must have no problem. */
export async function tracesIn(file) {
  if (String(file).endsWith(".txt")) return [parseTrace(reactRecord(readFileSync(file, "utf8")))];
  return (await readingsIn(readFileSync(file))).map(({ trace, problem }) => {
    if (problem) throw new Error(describeProblem(problem));
    return trace;
  });
}

export const replace = (trace, step, field, text) => ({
  op: "replace",
  step,
  field,
  original: fieldAt(trace, step, field).text,
  text: typeof text === "string" ? text : JSON.stringify(text),
});

export const insert = (step, value) => ({ op: "insert", step, text: JSON.stringify(value) });

/** The corrected trace, from edits that must apply. */
export function edited(trace, ...edits) {
  const outcome = applyEdits(trace, edits);
  if (!outcome.ok) throw new Error(describeProblem(outcome.problem));
  return outcome.trace;
}

export const plainSteps = ({ steps }) => steps.map((step) => step.plain.toJSON());
