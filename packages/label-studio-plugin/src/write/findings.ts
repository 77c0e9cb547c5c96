import {
  describeDifferences,
  expectations,
  type ExpectedCall,
  type Expectations,
  likeliestFault,
  type StepMarks,
  type Trace,
} from "@tracemend/core";
import { storable } from "../annotation/storable.js";

/** What the log says about a run, and where to start reading it. It gives away the score and the answer. */
export function findingRows(trace: Trace): { label: string; text: string }[] {
  const known = expectations(trace);
  const fault = known.passed === false ? likeliestFault(trace, { useExpected: true }) : undefined;
  const place = fault && (fault.step < trace.steps.length ? `Step ${fault.step + 1}` : "The final answer");
  const texts = {
    goal: known.goal,
    verdict: verdictOf(known),
    "expected, and not done": known.passed ? undefined : unmet(known).join("\n"),
    "likeliest fault": fault && `${place}. ${fault.reason}`,
  };
  return Object.entries(texts).flatMap(([label, text]) => (text ? { label, text: storable(text) } : []));
}

function verdictOf({ passed, reward, endingReason }: Expectations): string {
  return [
    passed !== undefined && (passed ? "Passed." : "Failed."),
    reward !== undefined && `Reward ${reward}.`,
    endingReason && `Ending: ${endingReason}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function unmet({ calls = [], answers, checks }: Expectations): string[] {
  return [
    ...calls.filter(({ changes, status }) => changes && status !== "made").map(unmetCall),
    ...answers.filter(({ said }) => !said).map(({ text }) => `Say: ${text}`),
    ...checks.filter(({ met }) => met === false).map(({ text }) => text),
  ];
}

function unmetCall({ name, arguments: given, status, step, differences }: ExpectedCall): string {
  const call = `${name} ${given.toString()}`;
  if (step === undefined) return call;
  return `${call} (step ${step + 1} ${status === "failed" ? "failed" : `differs: ${describeDifferences(differences)}`})`;
}

/** A step's marks, as they follow its number. */
export function markText({ changes, failed, repeats, newValues }: StepMarks): string {
  const marks = [
    changes && "changes something",
    failed && "failed",
    repeats !== undefined && `repeats step ${repeats + 1}`,
    newValues.length > 0 && "uses a value that stands nowhere earlier",
  ];
  return marks.map((mark) => (mark ? ` · ${mark}` : "")).join("");
}
