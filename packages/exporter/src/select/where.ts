import {
  type Correction,
  currentReport,
  type Filter,
  InputError,
  isCorrection,
  LEFT_OUT,
  matchesFilter,
  NOBODY,
  parseFilter,
  type Reading,
  revise,
  weightOf,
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
    const file = reading.place?.file;
    const isKept = isCorrection(reading)
      ? matchesFilter(filter, reading.trace, {
          file,
          work: workFacts(
            reading.annotator === NOBODY ? undefined : { ...reading, replay: reportOf(reading) },
          ),
        })
      : [reading.a, reading.b].every((run) => matchesFilter(filter, run, { file }));
    this.counts[isKept ? "kept" : "left"]++;
    if (isKept) return [reading];
    // The version stays, so that an earlier one does not take this one's place.
    const { time, version } = reading;
    return Array.from({ length: weightOf(reading) }, () => ({
      kind: "left_out",
      reason: LEFT_OUT.filtered,
      time,
      version,
    }));
  }

  /** Yields nothing. It throws if nothing matched, so that a slip never replaces a good output with an empty one. */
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

/** A replay's report counts only for the edits that were run. */
function reportOf({ trace, edits, replay }: Correction): Correction["replay"] {
  const outcome = replay && revise(trace, edits);
  return outcome?.ok ? currentReport(replay, outcome.revision) : undefined;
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
