import { crc32 } from "node:zlib";
import {
  boxName,
  Column,
  contentId,
  type Correction,
  Json,
  type Key,
  Numbering,
  type Piece,
  type Revision,
  textKey,
  tidyLabels,
  type Trace,
  traceContent,
  withSuffix,
} from "@tracemend/core";
import { keyFromHex } from "../compact/keys.js";

/** All that a `Repeats` has seen, as plain data: for each key its two halves and its checksum. */
export interface Fingerprints {
  traces: number[];
  corrections: number[];
}

/**
 * Gives different traces with one id distinct ids, and finds annotations that were read before. It keeps a few bytes
 * per annotation.
 */
export class Repeats {
  private readonly traces = new FirstFingerprints();
  private readonly corrections = new FirstFingerprints();
  private last: { trace: Trace; id: string } | undefined;

  /** The trace's id, with a suffix from its content if another trace has taken it. */
  idOf(trace: Trace): string {
    if (this.last?.trace === trace) return this.last.id;
    const fingerprint = fingerprintOf(trace);
    const isTaken = this.traces.compare(textKey(trace.id), fingerprint) === "different";
    const id = isTaken ? this.suffixed(trace, fingerprint) : trace.id;
    this.last = { trace, id };
    return id;
  }

  /** Whether this annotator's work on this trace was read before, and with the same outcome. */
  check(
    traceId: string,
    annotator: string,
    { changes, confirmed, kept }: Revision,
    { labels, intent }: Pick<Correction, "labels" | "intent"> = {},
  ): "new" | "same" | "different" {
    const kind = (intent === "corrupt" ? 2 : 0) + (changes.length > 0 ? 1 : 0);
    let fingerprint = confirmed.length > 0 ? crc32(JSON.stringify(confirmed)) : 0;
    if (kept.length > 0) fingerprint = crc32(JSON.stringify(kept), fingerprint);
    const tidy = tidyLabels(labels);
    if (tidy) fingerprint = crc32(JSON.stringify(tidy), fingerprint);
    for (const change of changes) {
      const { criterion, confidence } = change.edit;
      if ((criterion ?? confidence) !== undefined)
        fingerprint = crc32(`${criterion} ${confidence}`, fingerprint);
      const after =
        change.op === "replace" ? change.after.value : change.op === "insert" && change.after.plain;
      fingerprint = crc32(`${change.op} ${boxName(change.edit)} ${"stale" in change.edit}`, fingerprint);
      if (after) fingerprint = checksum(after.canonicalPieces(), fingerprint);
    }
    return this.corrections.compare(
      textKey(`${kind} ${annotator.length} ${annotator}${traceId}`),
      fingerprint | 0,
    );
  }

  /** For traces without corrections: whether this id from `idOf` comes for the first time. */
  isFirst(traceId: string): boolean {
    return this.corrections.compare(textKey(traceId), 0) === "new";
  }

  get fingerprints(): Fingerprints {
    return { traces: this.traces.entries, corrections: this.corrections.entries };
  }

  /**
   * Whether a slice's fingerprints can be merged: false if it repeats an annotation seen here, or has another trace
   * under a known id.
   */
  accepts({ traces, corrections }: Fingerprints): boolean {
    return !this.traces.knows(traces, "different") && !this.corrections.knows(corrections);
  }

  merge({ traces, corrections }: Fingerprints): void {
    this.traces.add(traces);
    this.corrections.add(corrections);
  }

  // A logger may give all its traces one id, and among tens of thousands two will have one checksum.
  private suffixed(trace: Trace, fingerprint: number): string {
    const id = withSuffix(trace.id, contentId(Json.from(fingerprint)));
    const content = contentId(Json.from(traceContent(trace).map((part) => part && contentId(part))));
    const isTaken = this.traces.compare(textKey(`\0${id}`), keyFromHex(content)[1] | 0) === "different";
    return isTaken ? withSuffix(id, content) : id;
  }
}

/** The first checksum seen under each key. */
class FirstFingerprints {
  private readonly keys = new Numbering();
  private readonly fingerprints = new Column();

  compare(key: Key, fingerprint: number): "new" | "same" | "different" {
    const number = this.keys.add(key);
    if (number < this.fingerprints.length)
      return this.fingerprints.at(number) === fingerprint ? "same" : "different";
    this.fingerprints.push(fingerprint);
    return "new";
  }

  get entries(): number[] {
    const entries: number[] = [];
    for (let number = 0; number < this.keys.size; number++) {
      const [high, low] = this.keys.keyAt(number);
      entries.push(high | 0, low | 0, this.fingerprints.at(number));
    }
    return entries;
  }

  /** Whether any of the keys was seen, or seen with a different checksum. */
  knows(entries: readonly number[], only?: "different"): boolean {
    for (let at = 0; at < entries.length; at += 3) {
      const number = this.keys.find([entries[at]!, entries[at + 1]!]);
      if (number !== undefined && (!only || this.fingerprints.at(number) !== entries[at + 2])) return true;
    }
    return false;
  }

  add(entries: readonly number[]): void {
    for (let at = 0; at < entries.length; at += 3)
      this.compare([entries[at]!, entries[at + 1]!], entries[at + 2]!);
  }
}

// Thirty-two bits are enough to tell a trace from the first with its id.
function fingerprintOf(trace: Trace): number {
  return (
    traceContent(trace).reduce((sum, part) => (part ? checksum(part.canonicalPieces(), sum) : sum), 0) | 0
  );
}

function checksum(pieces: readonly Piece[], start: number): number {
  return pieces.reduce<number>((sum, piece) => crc32(piece, sum), start);
}
