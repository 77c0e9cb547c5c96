import {
  type Comparison,
  type Correction,
  type Filter,
  InputError,
  isCorrection,
  LEFT_OUT,
  matchesFilter,
  NOBODY,
  parseFilter,
  passedInReplay,
  type Reading,
  reportOf,
  weightOf,
  type WorkFacts,
  workFacts,
} from "@tracemend/core";
import { addCounts } from "../compact/counts.js";
import type { Stage } from "../stage.js";

type Counts = Record<"kept" | "left", number>;

/** The stage that leaves out what does not match `--where`. A problem stays, since its facts may be what is wrong. */
export class Where implements Stage<Reading, Reading, Counts> {
  private readonly filter: Filter | undefined;
  private readonly counts: Counts = { kept: 0, left: 0 };

  /** `mayBeEmpty` is for one part of an input, of which nothing need match. */
  constructor(
    private readonly text: string | undefined,
    private readonly mayBeEmpty = false,
  ) {
    this.filter = text === undefined ? undefined : parseFilter(text);
  }

  take(reading: Reading): Reading[] {
    const { filter } = this;
    if (!filter || reading.kind === "left_out" || reading.kind === "problem") return [reading];
    const kept = isCorrection(reading) ? ifMatching(filter, reading) : matchingVotes(filter, reading);
    this.counts[kept ? "kept" : "left"]++;
    if (kept === reading) return [reading];
    const leftOut = Array.from({ length: weightOf(reading) - (kept ? weightOf(kept) : 0) }, (): Reading => ({
      kind: "left_out",
      reason: LEFT_OUT.filtered,
      time: reading.time,
      // The version stays, so that an earlier one does not take this one's place.
      version: kept ? undefined : reading.version,
    }));
    return kept ? [kept, ...leftOut] : leftOut;
  }

  /** Yields nothing. It throws if nothing matched, so that a mistake never replaces a good output with an empty one. */
  rest(): [] {
    const { kept, left } = this.counts;
    if (kept === 0 && left > 0 && !this.mayBeEmpty) throw nothingMatches(this.text!);
    return [];
  }

  state(): Counts {
    return this.counts;
  }

  merge(counts: Counts): void {
    addCounts(this.counts, counts);
  }
}

function ifMatching(filter: Filter, correction: Correction): Correction | undefined {
  const submission =
    correction.annotator === NOBODY ? undefined : { ...correction, replay: reportOf(correction) };
  const work = workFacts(submission);
  const isMatch = matchesFilter(filter, correction.trace, {
    file: correction.place?.file,
    work,
    replayPassed: passedInReplay(correction),
  });
  return isMatch ? correction : undefined;
}

/** The comparison with only the votes that match, if any do. Both of its runs must match. */
function matchingVotes(filter: Filter, comparison: Comparison): Comparison | undefined {
  const { a, b, votes, negative, place } = comparison;
  const matches = (annotator: string | undefined, status: WorkFacts["status"]): boolean => {
    const work = { ...workFacts(), ...(annotator && { annotator, status }) };
    return [a, b].every((run) => matchesFilter(filter, run, { file: place?.file, work }));
  };
  if (votes.length === 0) return matches(negative?.annotator, "edited") ? comparison : undefined;
  const kept = votes.filter(({ annotator }) => matches(annotator, "labelled"));
  if (kept.length === 0) return undefined;
  return kept.length === votes.length ? comparison : { ...comparison, votes: kept };
}

export function nothingMatches(filter: string): InputError {
  const aboutOutcome = /outcome/i.test(filter)
    ? " A reward alone is no outcome; for that, write reward<1."
    : "";
  return new InputError({
    cause: `nothing in the input matches --where ${filter}.`,
    remedy: `Try the filter in \`tracemend edit\`, which shows the values that each key has.${aboutOutcome}`,
  });
}
