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

/** Tells apart what has the same name, and finds what was read before. It keeps a few bytes per annotation. */
export class Repeats {
  private readonly traces = new Map<string, number>();
  private readonly corrections = new Map<string, number>();
  private last: { trace: Trace; id: string } | undefined;

  /** The trace's id, with a suffix from its content if another trace has taken it. */
  idOf(trace: Trace): string {
    if (this.last?.trace === trace) return this.last.id;
    const print = fingerprint(trace);
    let { id } = trace;
    if (!this.traces.has(id)) this.traces.set(id, print);
    else if (this.traces.get(id) !== print) id += `~${contentId(Json.from(print)).slice(0, 8)}`;
    this.last = { trace, id };
    return id;
  }

  /** Whether this annotator's work on this trace was read before, and with the same outcome. */
  check(
    traceId: string,
    annotator: string,
    { changes, confirmed }: Revision,
    { labels, intent }: Pick<Correction, "labels" | "intent"> = {},
  ): "new" | "same" | "different" {
    const key = `${intent === "corrupt" ? "-" : ""}${changes.length > 0 ? "+" : "="}${annotator.length}:${annotator}${traceId}`;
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
    const earlier = this.corrections.get(key);
    if (earlier === undefined) this.corrections.set(key, print | 0);
    return earlier === undefined ? "new" : earlier === (print | 0) ? "same" : "different";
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
