import { once } from "node:events";
import { createReadStream, type ReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createGunzip } from "node:zlib";
import { hasAddedFormats, type JsonRecord, reactRecord, readRecords } from "@tracemend/core";
import { tableSeparator } from "@tracemend/label-studio-plugin";
import { inFile, shrunk } from "../read-fault.js";
import { type InputShare, type SharedWork, slicedRecords } from "../threads/sliced-records.js";
import { SLICED_BYTES, takeWorkers, threadHost } from "../threads/workers.js";
import { convertedLines, converterFor } from "./converters/converters.js";

const CHUNK_BYTES = 1 << 20;
const SLICE_BYTES = 1 << 19;
/** From this size on, the command tunes V8's compiler. A smaller file is read before that would pay. */
const TUNED_BYTES = 1 << 18;
/** How far into a table its header is looked for. */
const HEAD_BYTES = 1 << 20;
const JSON_START = Buffer.from("[{");
const GZIP_START = 0x1f;
const TEXT_FILE = /\.txt(\.gz)?$/i;

export interface InputFile {
  /** The path as the user gave it, or `stdin`. */
  name: string;
  /** Undefined for a pipe. */
  size: number | undefined;
  /** Set for the problems.jsonl of an export that is being replaced. */
  holdsProblems?: boolean;
  /** Set once it turns out to be a shard whose stored rows cannot be used. */
  hasUnfitRows?: boolean;
  /** How much of `size` has been read. */
  readonly position: number;
  /** The bytes from the start. A `peek` keeps what it takes for the next reader, as a pipe cannot go back. */
  chunks(mode?: "peek"): AsyncIterable<Uint8Array>;
  /** For a file that can be read again: makes the next `chunks` start anew. */
  rewind?: (() => void) | undefined;
  /** For a file that several threads can read: `slicedRecords`, if that is worth it. */
  sliced?<Summary>(
    work: SharedWork<Summary>,
    input: () => InputShare,
  ): Promise<AsyncIterable<JsonRecord> | undefined>;
}

export function pipedFile(name: string, open: () => Readable): InputFile {
  return { name, size: undefined, position: 0, chunks: peekable(open) };
}

/** The separator of a file that is a CSV or TSV export. Unless it is closed, it can be read afterwards. */
export async function separatorOf(file: InputFile, then?: "close"): Promise<string | undefined> {
  const head: Uint8Array[] = [];
  let bytes = 0;
  try {
    for await (const chunk of file.chunks(then ? undefined : "peek")) {
      if (bytes === 0 && JSON_START.includes(chunk[0]!)) return undefined;
      head.push(chunk);
      if ((bytes += chunk.length) >= HEAD_BYTES) break;
    }
  } catch (error) {
    throw inFile(file.name, error);
  }
  return tableSeparator(Buffer.concat(head));
}

export function diskFile(name: string, size: number | undefined): InputFile {
  const converter = converterFor(name);
  if (converter)
    return pipedFile(name, () => Readable.from(convertedLines(name, converter), { objectMode: false }));
  let stream: ReadStream | undefined;
  let readElsewhere = 0;
  const fromStart = (): InputFile["chunks"] =>
    peekable(
      () =>
        (stream = createReadStream(name, { highWaterMark: Math.min((size ?? 1 << 16) + 1, CHUNK_BYTES) })),
      () => {
        if (size !== undefined && stream!.bytesRead < size) throw shrunk(size);
      },
    );
  let chunks = fromStart();
  const rewind = (): void => {
    stream?.destroy();
    [chunks, readElsewhere] = [fromStart(), 0];
  };
  return {
    name,
    size,
    get position() {
      return readElsewhere || (stream?.bytesRead ?? 0);
    },
    chunks: (mode) => chunks(mode),
    rewind: size === undefined ? undefined : rewind,
    async sliced(work, share) {
      if (size === undefined || size < 2 * SLICE_BYTES || TEXT_FILE.test(name)) return undefined;
      const input = share();
      if (input.total < SLICED_BYTES) return undefined;
      // Other threads do not know the formats that this one's program has added.
      if (hasAddedFormats() || (await isGzip(name))) return undefined;
      rewind();
      const workers = takeWorkers();
      if (workers.length === 0) threadHost.onLargeInput();
      return slicedRecords(name, work, {
        size,
        input,
        workers,
        sliceBytes: SLICE_BYTES,
        onRead: (position) => (readElsewhere = position),
      });
    },
  };
}

// This avoids `buffer` of node:stream/consumers, which detaches an ArrayBuffer. See "Hot loops" in docs/internals.md.
async function isGzip(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer: start } = await file.read(Buffer.alloc(1), 0, 1, 0).finally(() => file.close());
  return start[0] === GZIP_START;
}

/** No text starts as gzip does, so the content decides, on stdin as in a file. */
async function unzipped(stream: Readable): Promise<AsyncIterator<Uint8Array>> {
  await once(stream, "readable");
  const first = stream.read() as Buffer | null;
  if (first) stream.unshift(first);
  // An error reaches whoever reads the last stream.
  const last =
    first?.[0] === GZIP_START ? pipeline(stream, createGunzip({ chunkSize: 1 << 20 }), () => {}) : stream;
  return last[Symbol.asyncIterator]() as AsyncIterator<Uint8Array>;
}

function peekable(open: () => Readable, atEnd?: () => void): InputFile["chunks"] {
  let source: AsyncIterator<Uint8Array> | undefined;
  const peeked: Uint8Array[] = [];
  return async function* (mode) {
    source ??= await unzipped(open());
    try {
      yield* mode === "peek" ? [...peeked] : peeked.splice(0);
      for (let next = await source.next(); !next.done; next = await source.next()) {
        if (mode === "peek") peeked.push(next.value);
        yield next.value;
      }
      atEnd?.();
    } finally {
      if (mode !== "peek") await source.return?.();
    }
  };
}

/** The JSON records of a file. Every error names the file. */
export async function* recordsIn(file: InputFile, mode?: "peek"): AsyncGenerator<JsonRecord> {
  if (mode !== "peek" && (file.size ?? Infinity) >= TUNED_BYTES) threadHost.onLargeInput();
  try {
    if (TEXT_FILE.test(file.name)) yield* await textRecords(file.chunks(mode));
    else yield* readRecords(file.chunks(mode));
  } catch (error) {
    throw inFile(file.name, error);
  }
}

/** The records of a file, but for those that other threads prepare and `work` merges. */
export async function unmergedRecords<Summary>(
  file: InputFile,
  work: SharedWork<Summary>,
  among: readonly InputFile[],
): Promise<AsyncIterable<JsonRecord>> {
  const bytesOf = (files: readonly InputFile[]): number => files.reduce((sum, { size = 0 }) => sum + size, 0);
  const input = (): InputShare => ({
    total: bytesOf(among),
    before: bytesOf(among.slice(0, among.indexOf(file))),
  });
  return (await file.sliced?.(work, input)) ?? recordsIn(file);
}

// A ReAct run is the one kind of trace that is saved as text.
async function textRecords(
  chunks: AsyncIterable<Uint8Array>,
): Promise<JsonRecord[] | AsyncIterable<JsonRecord>> {
  const bytes = await buffer(chunks);
  const value = reactRecord(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  return value ? [{ value, number: 1, list: undefined }] : readRecords([bytes]);
}
