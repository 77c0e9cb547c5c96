import { type FileHandle, open } from "node:fs/promises";
import type * as V8 from "node:v8";
import { crc32 } from "node:zlib";
import type { Placement, ShardPosition, SliceExport } from "@tracemend/exporter";

// A worker can leave a file of rows beside its shard, so that the merge need not make them. The shard stays the
// record: the merge passes over a file that does not fit it, the options or this version, and makes the rows itself.
// The file has the bytes of the rows, then its index, then the index's length and checksum.

const FOOTER_BYTES = 8;

/** Loaded on demand, since every start of the command would otherwise pay for it. */
const v8 = (): typeof V8 => process.getBuiltinModule("node:v8");

export const SHARD_FILE = /shard-\d+-of-\d+\.jsonl$/;

/** Padded, so that the order of the names is that of the numbers. */
export const shardName = ({ number, of }: ShardPosition): string =>
  `shard-${String(number).padStart(String(of).length, "0")}-of-${of}.jsonl`;

export const rowsFileOf = (shard: string): string => shard.replace(/\.jsonl$/, ".rows");

export interface RowsIndex {
  /** The `rowsKey` of the options that the rows were made with. */
  key: string;
  /** The CRC-32 of the shard. */
  shard: number;
  blocks: Block[];
}

/** Some lines of a shard, and what an export makes of them. */
export interface Block {
  /** Where in the shard they end, in bytes. */
  end: number;
  lines: number;
  /** Undefined if their rows depend on other lines. */
  rows: { slice: SliceExport; positions: Record<string, number> } | undefined;
}

/** What follows the last row. */
export function indexBytes(index: RowsIndex): Buffer {
  const [bytes, footer] = [v8().serialize(index), Buffer.alloc(FOOTER_BYTES)];
  footer.writeUInt32LE(bytes.length, 0);
  footer.writeUInt32LE(crc32(bytes), 4);
  return Buffer.concat([bytes, footer]);
}

/** The blocks of a shard. `none` if it has no file of rows, and `unfit` if that cannot be used. */
export async function storedBlocks(shard: string, key: string): Promise<Block[] | "none" | "unfit"> {
  const file = await open(rowsFileOf(shard)).catch(() => undefined);
  if (!file) return "none";
  // Besides damage, the index may be of a newer Node than this one.
  const index = await readIndex(file)
    .catch(() => undefined)
    .finally(() => file.close());
  return index?.key === key && index.shard === (await checksumOf(shard)) ? index.blocks : "unfit";
}

export const placesOf = (shard: string, positions: Record<string, number>): Record<string, Placement> =>
  Object.fromEntries(
    Object.entries(positions).map(([name, position]) => [name, { path: rowsFileOf(shard), position }]),
  );

async function readIndex(file: FileHandle): Promise<RowsIndex | undefined> {
  const end = (await file.stat()).size - FOOTER_BYTES;
  const { buffer: footer } = await file.read(Buffer.alloc(FOOTER_BYTES), 0, FOOTER_BYTES, Math.max(end, 0));
  const length = footer.readUInt32LE(0);
  if (length > end) return undefined;
  const { buffer: bytes } = await file.read(Buffer.alloc(length), 0, length, end - length);
  return crc32(bytes) === footer.readUInt32LE(4) ? (v8().deserialize(bytes) as RowsIndex) : undefined;
}

async function checksumOf(path: string): Promise<number> {
  const [file, buffer] = [await open(path), Buffer.allocUnsafeSlow(1 << 20)];
  try {
    for (let sum = 0; ;) {
      const { bytesRead } = await file.read(buffer);
      if (bytesRead === 0) return sum;
      sum = crc32(buffer.subarray(0, bytesRead), sum);
    }
  } finally {
    await file.close();
  }
}
