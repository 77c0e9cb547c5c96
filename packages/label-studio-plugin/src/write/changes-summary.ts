import { type Correction, isProposedEdit, isRealResult, replayVerdict } from "@tracemend/core";

type Work = Pick<Correction, "edits" | "confirmed" | "replay" | "origin">;

/** What a person must know who opens changes that began as a proposal. */
export function proposalText({ edits, origin }: Pick<Work, "edits" | "origin">): string[] {
  if (!origin?.source) return [];
  const places = edits
    .filter((edit) => isProposedEdit(edit, origin))
    .map(({ step }) => (step === null ? "the final answer" : `step ${step + 1}`));
  const proposer = origin.source === "model" ? `The model ${origin.model ?? ""}`.trimEnd() : "tracemend";
  const lead = `${proposer} proposed these changes, and Submit accepts them. ${origin.reason ?? ""}`;
  return places.length > 0 ? [lead.trimEnd(), ...listed("Proposed at", places)] : [];
}

/** What the stock page says of a proposal and of a replay: the verdict, and which boxes hold real results. */
export function changesSummary({ edits, confirmed = [], replay, origin }: Work): string | undefined {
  const real = edits.flatMap((edit) => {
    if (isRealResult(edit)) return `step ${edit.step! + 1}`;
    const isAnswered = edit.op === "insert" && edit.resultWriter === "environment";
    return isAnswered ? `the new step before step ${edit.step + 1}` : [];
  });
  const same = confirmed.filter(({ writer }) => writer).map(({ step }) => `step ${step + 1}`);
  const verdict = replay && replayVerdict(replay);
  const lines = [
    ...proposalText({ edits, origin }),
    ...(verdict ? [`${verdict.heading} ${verdict.details}`] : []),
    ...listed("Results from the environment", real),
    ...listed("The same result as recorded", same),
  ];
  return lines.length > 0 ? lines.join("\n") : undefined;
}

function listed(lead: string, places: readonly string[]): string[] {
  const sorted = [...new Set(places)].sort(new Intl.Collator("en", { numeric: true }).compare);
  return sorted.length > 0 ? [`${lead}: ${sorted.join(", ")}.`] : [];
}
