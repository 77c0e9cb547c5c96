import {
  checkCorrection,
  type Correction,
  type Json,
  LEFT_OUT,
  type Problem,
  problemOf,
  type Reading,
  type Readings,
  weightOf,
} from "@tracemend/core";
import { tally } from "../compact/counts.js";
import type { Manifest } from "../manifest/manifest.js";
import type { PrivacyOptions } from "../privacy/options.js";
import { Redactor, type Screened, withoutCredentials } from "../privacy/redactor.js";
import { Withholding } from "../privacy/withholding.js";
import { readingLine, shardLine } from "../records/reading-line.js";
import { wholeWork } from "../select/accept-work.js";
import { runStages, type Stage } from "../stage.js";
import { type DatasetOptions, settingsOf } from "./options.js";

/** Which of how many shards one is, from 1. */
export interface ShardPosition {
  number: number;
  of: number;
}

/** What the merge must know of a shard's input, beyond its annotations. */
export interface ShardEnd {
  /** How many records came from stdin. The next shard's are numbered on from there. */
  records: number;
  /** Why an export of this part alone would stop. It stops the merge if no other part has anything usable. */
  refusal?: Problem | undefined;
  /** Lets the merge notice that a shard of the set is missing. */
  position?: ShardPosition | undefined;
}

export type ShardOptions = PrivacyOptions & Pick<DatasetOptions, "tools" | "onProgress" | "onProblem">;

/**
 * Does the part of an export that needs no other annotation: it withholds, redacts and checks each one, and
 * leaves every choice among them to the export that reads its lines.
 */
export class ShardWriter {
  /** The counts before any choice among annotations, so `exported` only means edited and valid. */
  readonly counts: Manifest["counts"] = {
    annotations: 0,
    exported: 0,
    unedited: 0,
    left_out: {},
    problems: 0,
  };
  private written = 0;

  constructor(private readonly options: ShardOptions) {}

  /** A line for each annotation. */
  async *lines(readings: Readings): AsyncGenerator<Uint8Array> {
    for await (const reading of this.screened(readings)) yield readingLine(reading);
  }

  /** @internal What the lines hold. */
  async *screened(readings: Readings): AsyncGenerator<Reading> {
    const { options } = this;
    const { tools } = settingsOf({ tools: options.tools });
    const redactor = new Redactor(options, tools);
    const redactedTools = (await redactor.supplied({ tools, system: undefined })).tools;
    const screen: Stage<Reading, Screened> = { take: async (reading) => [await redactor.screen(reading)] };
    for await (const screened of runStages([wholeWork, new Withholding(options), screen], readings)) {
      if (!screened.version?.vacant) this.count(screened, redactedTools);
      this.written++;
      yield screened;
    }
  }

  /** The last line, without which a merge refuses the shard. */
  async end({ records, refusal, position }: ShardEnd): Promise<Uint8Array> {
    const end = { lines: this.written, records, refusal, position };
    const told = JSON.parse(await withoutCredentials(JSON.stringify(end))) as object;
    return shardLine({ end: told });
  }

  private count(screened: Screened, tools: Json | undefined): void {
    const { counts, options } = this;
    const reading: Reading = screened.screening?.verdict ?? screened;
    const weight = weightOf(reading);
    counts.annotations += weight;
    if (reading.kind === "left_out") tally(counts.left_out, [reading.reason]);
    else if (reading.kind === "proposal") tally(counts.left_out, [LEFT_OUT.proposal]);
    else if (reading.kind === "comparison") counts.exported += weight;
    else {
      const outcome = reading.kind === "problem" ? reading.problem : checked(reading, tools);
      counts[typeof outcome === "string" ? outcome : "problems"]++;
      if (typeof outcome !== "string") options.onProblem?.(outcome);
    }
    options.onProgress?.(counts);
  }
}

function checked(correction: Correction, tools: Json | undefined): "exported" | "unedited" | Problem {
  const { trace, annotator, place } = correction;
  const where = { ...place, traceId: trace.id, annotator };
  try {
    const outcome = checkCorrection(correction, { tools });
    if (!outcome.ok) return { ...where, ...outcome.problem };
    return outcome.revision.changes.length > 0 ? "exported" : "unedited";
  } catch (error) {
    return problemOf(error, where);
  }
}
