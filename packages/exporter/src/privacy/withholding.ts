import {
  type Comparison,
  InputError,
  LEFT_OUT,
  type LeftOutReason,
  NOBODY,
  type Problem,
  type Reading,
  type Trace,
  valueAt,
  weightOf,
} from "@tracemend/core";
import type { StageReport } from "../manifest/manifest.js";
import { TIME_PATHS, timeOf } from "../records/trace-time.js";
import type { Stage } from "../stage.js";
import { DeletionDigests, isAddress, listedAnnotatorKey, listedTraceKey } from "./deletion-list.js";
import type { PrivacyOptions } from "./options.js";

type Withheld = Reading & { listed?: readonly number[] };

interface Findings {
  matched: number[];
  namedByAddress: boolean[];
  earliestKept: number;
}

const DAY_MS = 86_400_000;

/** The stage that keeps out of an export what is on the deletion list or past the retention limit. */
export class Withholding implements Stage<Withheld, Withheld, Findings> {
  /** All that is deleted: the list in the options, and the earlier ones. */
  readonly deletions: DeletionDigests;
  /** Each entry of a list, with its position in the two lists together. */
  private readonly traces: Map<string, number>;
  private readonly annotators: Map<string, number>;
  private readonly matched = new Set<number>();
  /** The entries that the reading at hand matches. */
  private listed: number[] = [];
  private readonly oldest: number | undefined;
  /** The earliest time of what was kept under a retention limit. */
  private earliestKept = Infinity;
  /** Whether the annotators met so far are named by address, by id, or both. */
  private readonly namedByAddress = new Set<boolean>();

  /** `earlier` is what the output folder remembers of the lists that it was given before. */
  constructor(
    private readonly options: PrivacyOptions,
    private readonly earlier = DeletionDigests.of(),
  ) {
    const { traces = [], annotators = [] } = options.delete ?? {};
    const { retentionDays: days } = options;
    if (days !== undefined && days !== null && !(days > 0)) {
      throw new InputError({ cause: "the retention limit is not above 0 days.", remedy: "Try 365." });
    }
    this.traces = new Map(traces.map((id, at) => [listedTraceKey(String(id)), at]));
    this.annotators = new Map(
      annotators.map((name, at) => [listedAnnotatorKey(String(name)), traces.length + at]),
    );
    this.deletions = earlier.plus(DeletionDigests.of(options.delete));
    this.oldest = days ? Date.now() - days * DAY_MS : undefined;
  }

  /** The reading if it may be exported. Each annotation in it that may not comes out as left out. */
  take(reading: Withheld): Withheld[] {
    if (!this.isActive) return [reading];
    this.listed = [];
    const kept = this.judge(reading);
    // A reading that a shard withheld no longer has its names, only the positions of the entries that it matched.
    for (const at of reading.listed ?? this.listed) this.matched.add(at);
    if (kept === reading) return [reading];
    const isKept = typeof kept !== "string";
    const withheld: Withheld = {
      kind: "left_out",
      reason: isKept ? LEFT_OUT.deletion_list : kept,
      time: reading.time,
      // The version stays, so that an earlier one does not take this one's place.
      version: isKept ? undefined : reading.version,
      listed: this.listed,
    };
    const count = weightOf(reading) - (isKept ? weightOf(kept) : 0);
    return [...(isKept ? [kept] : []), ...Array.from({ length: count }, () => ({ ...withheld }))];
  }

  /** Yields nothing. At the end of the input, it throws if a list names annotators in a way that could never match. */
  rest(): [] {
    if (!this.isListed) return [];
    const given = DeletionDigests.of(this.options.delete);
    this.requireSameNaming(given.namings, "the list");
    // The earlier lists need a check of their own only if they have annotators that this list lacks.
    if (this.earlier.minus(given).annotators > 0)
      this.requireSameNaming(this.earlier.namings, "an earlier list of this folder");
    return [];
  }

  /** Whether a reading, or one of its votes, is on the deletion list. */
  lists(reading: Reading): boolean {
    const kept = this.judge(reading);
    return typeof kept === "string" ? kept === LEFT_OUT.deletion_list : weightOf(kept) < weightOf(reading);
  }

  /** Whether there is a list or a limit. */
  get isActive(): boolean {
    return this.isListed || this.oldest !== undefined;
  }

  report(): StageReport {
    const { traces, annotators, deletions, options } = this;
    const unmatched = [...traces.values(), ...annotators.values()].filter(
      (at) => !this.matched.has(at),
    ).length;
    const privacy = {
      ...(this.isListed && {
        deletion_list: { traces: deletions.traces, annotators: deletions.annotators, unmatched },
      }),
      ...(options.retentionDays && { retention_days: options.retentionDays }),
    };
    return { privacy };
  }

  /** A thread keeps one of these for all its slices, as a long list is slow to set up. So this also starts anew. */
  state(): Findings {
    const { matched, namedByAddress, earliestKept } = this;
    const findings = { matched: [...matched], namedByAddress: [...namedByAddress], earliestKept };
    matched.clear();
    this.earliestKept = Infinity;
    return findings;
  }

  /** A shard's rows may have been made days ago, when some of their annotations had not yet expired. */
  accepts({ earliestKept }: Findings): boolean {
    return earliestKept >= (this.oldest ?? -Infinity);
  }

  merge({ matched, namedByAddress }: Findings): void {
    for (const at of matched) this.matched.add(at);
    for (const naming of namedByAddress) this.namedByAddress.add(naming);
  }

  private get isListed(): boolean {
    return !this.deletions.isEmpty;
  }

  /** Throws an `InputError` if a list names annotators only in a way that the readings never do. */
  private requireSameNaming(listed: readonly boolean[], which: string): void {
    if (listed.length === 0 || this.namedByAddress.size === 0) return;
    if (listed.some((byAddress) => this.namedByAddress.has(byAddress))) return;
    const [list, input] = listed[0] ? ["e-mail address", "id"] : ["id", "e-mail address"];
    throw new InputError({
      field: "privacy.delete.annotators",
      cause: `${which} names annotators by ${list}, and this export names them by ${input}, so nobody's work would be deleted.`,
      remedy: `Put each one's ${input} on the list, beside their ${list}.`,
    });
  }

  /** What may be exported of a reading, or why nothing may. */
  private judge(reading: Reading): Reading | LeftOutReason {
    if (reading.kind === "left_out") return reading;
    if (reading.kind === "comparison") return this.judgeComparison(reading);
    const { trace, time } = reading;
    const { traceId, annotator } =
      reading.kind === "problem"
        ? reading.problem
        : { traceId: undefined, annotator: reading.annotator || correctorOf(reading.trace) };
    const ids = [trace?.id, traceId].filter((id) => id !== undefined);
    const { otherAnnotator } = reading.kind === "problem" ? reading.problem : reading;
    if ([this.hasEither({ annotator, otherAnnotator }), ...ids.map((id) => this.hasTrace(id))].includes(true))
      return LEFT_OUT.deletion_list;
    const age = this.judgeAge(time, trace ? [trace] : []);
    if (reading.kind !== "problem" || age === LEFT_OUT.expired) return age ?? reading;
    // A problem whose trace, annotator or age is unknown is still reported, but without the annotator's text.
    const isUnknown =
      age !== undefined ||
      (this.deletions.traces > 0 && ids.length === 0) ||
      (this.deletions.annotators > 0 && annotator === undefined);
    return isUnknown ? { ...reading, problem: { ...reading.problem, submitted: undefined } } : reading;
  }

  private judgeComparison(comparison: Comparison): Reading | LeftOutReason {
    const { a, b, negative, time } = comparison;
    const votes = comparison.votes.filter((vote) => !this.hasEither(vote));
    const isOutvoted = votes.length === 0 && comparison.votes.length > 0;
    const listed = [this.hasTrace(a.id), this.hasTrace(b.id), this.hasEither(negative ?? {}), isOutvoted];
    return listed.includes(true)
      ? LEFT_OUT.deletion_list
      : (this.judgeAge(time, [a, b]) ?? { ...comparison, votes });
  }

  private judgeAge(time: string | undefined, traces: readonly Trace[]): LeftOutReason | undefined {
    const { oldest } = this;
    if (oldest === undefined) return undefined;
    const stated = traces.map(({ source }) => TIME_PATHS.map((path) => valueAt(source, path)).find(Boolean));
    const times = [time, ...stated]
      .map((value) => timeOf(value ?? ""))
      .filter((value) => !Number.isNaN(value));
    if (times.length === 0) return LEFT_OUT.undated;
    if (times.some((value) => value < oldest)) return LEFT_OUT.expired;
    this.earliestKept = Math.min(this.earliestKept, ...times);
    return undefined;
  }

  private hasTrace(id: string): boolean {
    return this.matches(this.traces, listedTraceKey(id)) || this.earlier.hasTrace(id);
  }

  /** Whether either person who saved an annotation is listed. Both are looked up, so that both count as matched. */
  private hasEither({ annotator, otherAnnotator }: Pick<Problem, "annotator" | "otherAnnotator">): boolean {
    return [annotator, otherAnnotator].map((name) => this.hasAnnotator(name)).includes(true);
  }

  private hasAnnotator(name: string | undefined): boolean {
    if (!name) return false;
    this.namedByAddress.add(isAddress(name));
    return this.matches(this.annotators, listedAnnotatorKey(name)) || this.earlier.hasAnnotator(name);
  }

  private matches(list: ReadonlyMap<string, number>, key: string): boolean {
    if (list.has(key)) this.listed.push(list.get(key)!);
    return list.has(key);
  }
}

/** A corrected run in the contracts format is read as a plain run, and only its row says whose work it is. */
function correctorOf({ source }: Trace): string {
  return (source.get("contract") && source.get("annotator")?.string) ?? NOBODY;
}
