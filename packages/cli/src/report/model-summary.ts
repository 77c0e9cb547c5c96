import { counted, type Estimate, grouped } from "@tracemend/core";
import type { ModelSummary } from "@tracemend/files";
import { countsInWords } from "./print.js";

const SHOWN = 10;

const ENDINGS: Record<string, string> = {
  answered: "answered",
  finished: "needed no further turn",
  needs_user: "stopped at a message that no user answers",
  max_turns: "reached --max-turns",
  max_tokens: "cut off at the token limit",
  context_overflow: "too long for the model's context",
  refusal: "refused",
  bad_call: "ended at a call that no tool takes or that the server did not parse",
  empty: "ended at an empty turn",
};

/** What is said before the first request. */
export function planLine(model: string, most: number, cap: number | undefined): string {
  if (cap !== undefined && cap < most)
    return `${model} will get at most ${counted(cap, "request")}, the cap. All the work may need ${grouped(most)}.`;
  return `${model} may get up to ${counted(most, "request")}, and retries after faults.${cap === undefined ? " --max-requests sets a cap." : ""}`;
}

/** The paragraphs of a replay's summary that are about its model. */
export function modelParagraphs(model: ModelSummary): string[][] {
  return [workLines(model), fixLines(model), searchLines(model)];
}

function workLines(model: ModelSummary): string[] {
  const ends = countsInWords(model.endings, ENDINGS);
  return [...usageLines(model), ...(ends ? [`Continuations: ${ends}.`] : [])];
}

export function usageLines({ name, usage }: Pick<ModelSummary, "name" | "usage">): string[] {
  const tokens = `${grouped(usage.input_tokens)} tokens in and ${grouped(usage.output_tokens)} out`;
  return [
    `${name} got ${counted(usage.requests, "request")}, with ${tokens}.`,
    usage.uncounted > 0 && `The endpoint counted no tokens for ${counted(usage.uncounted, "turn")}.`,
    usage.reused > 0 && `Already paid for, and not asked for again: ${counted(usage.reused, "turn")}.`,
  ].filter((line) => line !== false);
}

const percent = (share: number): number => Math.round(share * 100);
const interval = ({ low, high }: Partial<Estimate>): string =>
  low === undefined || high === undefined ? "" : ` (${percent(low)} to ${percent(high)})`;

function fixLines({ fixes, pairs }: ModelSummary): string[] {
  if (fixes.length === 0) return [];
  const lines = fixes.map(({ trace_id: id, corrected, original, gain }) => {
    const [after, before] = [corrected, original].map((rate) => `${rate.passed}/${rate.of}${interval(rate)}`);
    return `${id}: ${after} with the fix, ${before} without${gain ? `, gain ${percent(gain.value)}${interval(gain)}` : ""}`;
  });
  return [
    "Runs that passed, with 95% intervals in percent:",
    ...listed(lines),
    ...(pairs > 0 ? [`Passed and failed continuations gave ${counted(pairs, "pair")}.`] : []),
  ];
}

function searchLines({ searches }: ModelSummary): string[] {
  if (searches.length === 0) return [];
  const lines = searches.map(({ trace_id: id, from_start: start, steps, lost_at: lost, bootstrap }) => {
    const counts = [
      `${start.passed}/${start.of} from the start`,
      ...steps.map(({ step, passed, of }) => `${passed}/${of} after step ${step}`),
    ];
    const found =
      lost === undefined
        ? "no step to blame"
        : `open ${lost === null ? "the final answer" : `step ${lost}`} first`;
    return `${id}: ${found}. Passed ${counts.join(", ")}.${bootstrap === undefined ? "" : ` Bootstrap value ${bootstrap.toFixed(2)}.`}`;
  });
  return ["Where the failed runs were lost, by the model's tries:", ...listed(lines)];
}

function listed(lines: readonly string[]): string[] {
  const rest =
    lines.length > SHOWN ? [`  ... and ${grouped(lines.length - SHOWN)} more, which --json lists`] : [];
  return [...lines.slice(0, SHOWN).map((line) => `  - ${line}`), ...rest];
}
