import { type Labels, type StepLabel, tidyLabels } from "@tracemend/core";
import type { Draft } from "./draft.js";

export const labelKey = (step: number | null, name: string): string => `label:${step}:${name}`;

/** Changes part of a step's label. Undefined makes that part unlabelled again. */
export function labelStep(draft: Draft, part: StepLabel): Draft {
  const steps = draft.labels?.steps ?? [];
  const label = { ...steps.find(({ step }) => step === part.step), ...part };
  return withLabels(draft, {
    ...draft.labels,
    steps: [...steps.filter(({ step }) => step !== part.step), label],
  });
}

export function labelOutcome(draft: Draft, outcome: Labels["outcome"]): Draft {
  return withLabels(draft, { steps: draft.labels?.steps ?? [], outcome });
}

/** With its last label taken back, a value is the same as one that never had any. */
function withLabels(draft: Draft, given: Labels): Draft {
  const next = { ...draft, labels: tidyLabels(given) };
  if (!next.labels) delete next.labels;
  return next;
}
