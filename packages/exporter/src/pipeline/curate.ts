import type { Destination } from "../output/destination.js";
import type { HeldBytes } from "../output/held-bytes.js";
import type { HeldOutput } from "../output/held-output.js";
import { WRITE_BYTES } from "../output/write-at.js";
import type { Disposition } from "../select/disposition.js";
import type { Selector } from "../select/quality/selector.js";
import { type GroupRules, type SplitFacts, splitFacts } from "../select/split/facts.js";
import type { Splitter } from "../select/split/splitter.js";
import type { Stage } from "../stage.js";
import { HeldEntries, type HeldList } from "./held-entries.js";
import type { AnnotationOutcome } from "./outcome.js";
import type { Writable } from "./write-files.js";

/** A slice names its output by file. Rows that wait for their split have no file yet, and go under this name. */
export const HELD = "";

const WAITING: Writable[] = [{ kind: "waiting" }];

interface HeldSlice {
  entries: HeldList;
  traceIds: string[];
  facts: SplitFacts[];
}

/** The stage that holds usable annotations back until all are seen, and then leaves each out or gives it a split. */
export class Curate implements Stage<AnnotationOutcome, Writable, HeldSlice> {
  readonly needsAll: boolean;
  private readonly entries = new HeldEntries();

  constructor(
    private readonly selector: Selector | undefined,
    private readonly splitter: Splitter | undefined,
    private readonly bytes: HeldBytes,
    private readonly out: Destination,
  ) {
    this.needsAll = selector !== undefined;
  }

  take(outcome: AnnotationOutcome): Writable[] {
    if (outcome.kind !== "usable") return [outcome];
    const { traceId, revision } = outcome.annotation;
    this.selector?.survey(outcome.annotation);
    this.splitter?.survey(traceId, splitFacts(revision.original, traceId, this.splitter.report.rules));
    this.entries.add(outcome, (pieces) => this.bytes.write(pieces));
    this.bytes.flush(WRITE_BYTES);
    return WAITING;
  }

  merge({ entries, traceIds, facts }: HeldSlice): void {
    this.entries.append(entries);
    facts.forEach((known, at) => this.splitter!.survey(traceIds[at]!, known));
  }

  async *rest(): AsyncGenerator<Writable> {
    // Every key is set now, since V8 needs more memory for one that is added later.
    const dispositions = this.entries.index.map((entry): Disposition => ({
      entry,
      dropped: undefined,
      split: undefined,
    }));
    this.selector?.decide(dispositions);
    this.splitter?.decide(dispositions);
    const restore = this.entries.restorer();
    let position = 0;
    for await (const batch of this.bytes.read(this.entries.entrySizes(), () => this.out.flush())) {
      yield* batch.map((bytes): Writable => {
        const entry = restore(bytes);
        const { dropped, split } = dispositions[position++]!;
        return dropped === undefined
          ? Object.assign(entry, { split, released: true as const })
          : { kind: "left_out", reason: dropped, weight: entry.comparison?.weight ?? 1, released: true };
      });
    }
  }

  close(): Promise<void> {
    return this.bytes.remove();
  }
}

/** In a slice, this stands in the place of `Curate`, which then merges its state. */
export class HoldForSplit implements Stage<AnnotationOutcome, Writable, HeldSlice> {
  private readonly entries = new HeldEntries();
  private readonly traceIds: string[] = [];
  private readonly facts: SplitFacts[] = [];
  private lastTrace: unknown;

  constructor(
    private readonly rules: GroupRules,
    private readonly out: HeldOutput,
  ) {}

  take(outcome: AnnotationOutcome): Writable[] {
    if (outcome.kind !== "usable") return [outcome];
    const { traceId, revision } = outcome.annotation;
    const isSameTrace = revision.original === this.lastTrace;
    this.facts.push(isSameTrace ? this.facts.at(-1)! : splitFacts(revision.original, traceId, this.rules));
    this.lastTrace = revision.original;
    this.traceIds.push(traceId);
    this.entries.add(outcome, (pieces) => this.out.write(HELD, pieces, 0));
    return WAITING;
  }

  state(): HeldSlice {
    return { entries: this.entries.list, traceIds: this.traceIds, facts: this.facts };
  }
}
