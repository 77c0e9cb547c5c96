import { once } from "node:events";
import { createReadStream, type ReadStream } from "node:fs";
import { availableParallelism } from "node:os";
import { pipeline, type Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createGunzip } from "node:zlib";
import { type JsonRecord, reactRecord, readRecords } from "@tracemend/core";
import { tableSeparator } from "@tracemend/label-studio-plugin";
import { inFile } from "./read-fault.js";

const CHUNK_BYTES = 1 << 20;
/** From this size on, a second thread saves more time than it takes to start. */
const THREADED_BYTES = 1 << 25;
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
  /** How much of `size` has been read. */
  readonly position: number;
  /** The bytes from the start. A `peek` keeps what it takes for the next reader, as a pipe cannot go back. */
  chunks(mode?: "peek"): AsyncIterable<Uint8Array>;
  /** Its JSON records, where there is a quicker way to them than through `chunks`. */
  records?(): Promise<AsyncIterable<JsonRecord>>;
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
  let stream: ReadStream | undefined;
  let readElsewhere = 0;
  const chunks = peekable(
    () => (stream = createReadStream(name, { highWaterMark: Math.min((size ?? 1 << 16) + 1, CHUNK_BYTES) })),
  );
  return {
    name,
    size,
    get position() {
      return readElsewhere || (stream?.bytesRead ?? 0);
    },
    chunks,
    async records() {
      const isLarge = (size ?? 0) >= THREADED_BYTES && availableParallelism() > 1;
      if (!isLarge || (await buffer(createReadStream(name, { end: 0 })))[0] === GZIP_START)
        return readRecords(chunks());
      stream?.destroy();
      const { threadedRecords } = await import("./threaded-records.js");
      return threadedRecords(name, (position) => (readElsewhere = position));
    },
  };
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

function peekable(open: () => Readable): InputFile["chunks"] {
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
    } finally {
      if (mode !== "peek") await source.return?.();
    }
  };
}

/** The JSON records of a file. Every error names the file. */
export async function* recordsIn(file: InputFile, mode?: "peek"): AsyncGenerator<JsonRecord> {
  try {
    if (TEXT_FILE.test(file.name)) yield* await textRecords(file.chunks(mode));
    else yield* mode === "peek" || !file.records ? readRecords(file.chunks(mode)) : await file.records();
  } catch (error) {
    throw inFile(file.name, error);
  }
}

// A ReAct run is the one kind of trace that is saved as text.
async function textRecords(
  chunks: AsyncIterable<Uint8Array>,
): Promise<JsonRecord[] | AsyncIterable<JsonRecord>> {
  const bytes = await buffer(chunks);
  const value = reactRecord(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  return value ? [{ value, number: 1, list: undefined }] : readRecords([bytes]);
}
