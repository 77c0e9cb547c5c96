import { createReadStream } from "node:fs";
import { type JsonRecord, recordsFrom, startOfInput } from "@tracemend/core";
import { Copier, type Placement, type Placements, type SliceExport } from "@tracemend/exporter";
import { inFile } from "../read-fault.js";
import { type Block, placesOf } from "./stored-rows.js";

/** Takes a block's rows into the export and returns where its bytes go, or refuses it with undefined. */
type MergeBlock = (
  block: { slice: SliceExport; lines: number },
  stored: Record<string, Placement>,
) => Promise<Placements | undefined>;

/** The records of a shard, but for the blocks whose stored rows are merged. All come in the order of the shard. */
export async function* unmergedLines(
  shard: string,
  blocks: readonly Block[],
  merge: MergeBlock,
): AsyncGenerator<JsonRecord> {
  async function* records(offset: number, number: number, end = Infinity): AsyncGenerator<JsonRecord> {
    try {
      const chunks = createReadStream(shard, { start: offset, end: end - 1, highWaterMark: 1 << 20 });
      yield* recordsFrom(chunks, { ...startOfInput(), offset, number });
    } catch (error) {
      throw inFile(shard, error);
    }
  }
  const copier = new Copier();
  let [offset, number] = [0, 0];
  try {
    for (const { end, lines, rows } of blocks) {
      const stored = placesOf(shard, rows?.positions ?? {});
      const placements = rows && (await merge({ slice: rows.slice, lines }, stored));
      if (!placements) yield* records(offset, number, end);
      for (const [name, to] of Object.entries(placements ?? {}))
        if (to) await copier.copy(stored[name]!, to, rows!.slice.extents[name]!.bytes);
      [offset, number] = [end, number + lines];
    }
    yield* records(offset, number);
  } finally {
    await copier.finish();
  }
}
