import { rename } from "node:fs/promises";
import { join } from "node:path";
import type { Reading, Readings } from "@tracemend/core";
import {
  type DatasetOptions,
  FileSink,
  openStaging,
  readingLine,
  rowsAhead,
  type ShardEnd,
  type ShardWriter,
  TaskEnds,
  untilAborted,
} from "@tracemend/exporter";
import { refuseExport } from "./refuse-export.js";
import { type Block, indexBytes, rowsFileOf, shardName } from "./stored-rows.js";

/** The merge spends a little on each block, and must make the rows of a whole block again if one line needs that. */
const BLOCK_BYTES = 1 << 20;
/** The lines of one task stay in one block, up to this size. */
const MOST_BLOCK_BYTES = 4 * BLOCK_BYTES;

/**
 * Writes a shard into a folder, and beside it the rows that these options make of it. Each file appears whole or not
 * at all, so a worker can be killed or run twice. `end` is complete once the readings are read.
 */
export async function writeShardFiles(
  readings: Readings,
  writer: ShardWriter,
  end: ShardEnd,
  { outDir, ...options }: DatasetOptions & { outDir: string },
): Promise<void> {
  await refuseExport(outDir, "a set of shards");
  const { key, exportSlice } = await rowsAhead(options);
  const [staging, name] = [await openStaging(outDir), shardName(end.position!)];
  const shard = await FileSink.create(join(staging.path, name), true);
  const rows = await FileSink.create(join(staging.path, rowsFileOf(name)), false);
  const [blocks, taskEnds] = [[] as Block[], new TaskEnds()];
  let block: Reading[] = [];

  async function endBlock(): Promise<void> {
    const made = await exportSlice?.(block);
    const positions = made?.output.appendTo(rows) ?? {};
    blocks.push({ end: shard.length, lines: block.length, rows: made && { slice: made.slice, positions } });
    block = [];
    await Promise.all([shard.drain(), rows.written()]);
    made?.output.settle({});
  }

  try {
    const { signal } = options;
    for await (const reading of writer.screened(signal ? untilAborted(readings, signal) : readings)) {
      const bytes = shard.length - (blocks.at(-1)?.end ?? 0);
      // The merge reads the first block itself, so that one is kept short.
      const isFull = bytes >= (blocks.length === 0 ? 1 : BLOCK_BYTES);
      if ((taskEnds.startsAnother(reading) && isFull) || bytes >= MOST_BLOCK_BYTES) await endBlock();
      block.push(reading);
      shard.write([readingLine(reading)]);
    }
    if (block.length > 0) await endBlock();
    shard.write([await writer.end(end)]);
    await shard.close();
    rows.write([indexBytes({ key, shard: shard.checksum!, blocks })]);
    await rows.close();
    // Ctrl-C also stops the program that feeds this one, so a part of the input would pass for the whole.
    signal?.throwIfAborted();
    for (const file of [rowsFileOf(name), name]) await rename(join(staging.path, file), join(outDir, file));
  } finally {
    await Promise.allSettled([shard.abandon(), rows.abandon()]);
    await staging.remove();
  }
}
