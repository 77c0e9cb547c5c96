import { crc32 } from "node:zlib";
import {
  contentId,
  type Correction,
  Json,
  type Piece,
  type Revision,
  tidyLabels,
  type Trace,
  traceContent,
} from "@tracemend/core";
import { Column } from "./curation/compact/column.js";
import { digest, type Key, Numbering } from "./curation/compact/numbering.js";

/** Tells apart what has the same name, and finds what was read before. It keeps a few bytes per annotation. */
export class Repeats {
  private readonly traces = new FirstPrints();
  private readonly corrections = new FirstPrints();
  private readonly annotators = new Map<string, number>();
  private last: { trace: Trace; id: string; key: Key } | undefined;

  /** The trace's id, with a suffix from its content if another trace has taken it. */
  idOf(trace: Trace): string {
    if (this.last?.trace === trace) return this.last.id;
    const [print, key] = [fingerprint(trace), digest(trace.id)];
    const isTaken = this.traces.compare(key, print) === "different";
    const id = isTaken ? `${trace.id}~${contentId(Json.from(print)).slice(0, 8)}` : trace.id;
    this.last = { trace, id, key: isTaken ? digest(id) : key };
    return id;
  }

  /** Whether this annotator's work on this trace was read before, and with the same outcome. */
  check(
    traceId: string,
    annotator: string,
    { changes, confirmed }: Revision,
    { labels, intent }: Pick<Correction, "labels" | "intent"> = {},
  ): "new" | "same" | "different" {
    if (!this.annotators.has(annotator)) this.annotators.set(annotator, this.annotators.size);
    const kind =
      this.annotators.get(annotator)! * 4 + (intent === "corrupt" ? 2 : 0) + (changes.length > 0 ? 1 : 0);
    const [high, low] = this.last?.id === traceId ? this.last.key : digest(traceId);
    let print = confirmed.length > 0 ? crc32(JSON.stringify(confirmed)) : 0;
    const tidy = tidyLabels(labels);
    if (tidy) print = crc32(JSON.stringify(tidy), print);
    for (const change of changes) {
      const { criterion, confidence } = change.edit;
      if ((criterion ?? confidence) !== undefined) print = crc32(`${criterion} ${confidence}`, print);
      const after =
        change.op === "replace" ? change.after.value : change.op === "insert" && change.after.plain;
      print = checksum([`${change.op}${change.edit.step}`, ...(after ? after.canonicalPieces() : [])], print);
    }
    return this.corrections.compare([high, low ^ Math.imul(kind, 0x9e3779b1)], print | 0);
  }
}

/** The first checksum seen under each key. */
class FirstPrints {
  private readonly keys = new Numbering();
  private readonly prints = new Column();

  compare(key: Key, print: number): "new" | "same" | "different" {
    const number = this.keys.add(key);
    if (number < this.prints.length) return this.prints.at(number) === print ? "same" : "different";
    this.prints.push(print);
    return "new";
  }
}

// Thirty-two bits are enough, since only traces with one id are ever compared.
function fingerprint(trace: Trace): number {
  return (
    checksum(
      traceContent(trace).flatMap((part) => part?.canonicalPieces() ?? []),
      0,
    ) | 0
  );
}

function checksum(pieces: readonly Piece[], start: number): number {
  return pieces.reduce<number>((sum, piece) => crc32(piece, sum), start);
}
