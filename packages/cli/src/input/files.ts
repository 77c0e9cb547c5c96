import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { pipeline, type Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createGunzip } from "node:zlib";
import { InputError, type JsonRecord, reactRecord, readRecords } from "@tracemend/core";

const CHUNK_BYTES = 1 << 22;
const TEXT_FILE = /\.txt(\.gz)?$/i;
const DATA_FILE = /^[^.]+$|\.(json|jsonl|ndjson|traj)(\.gz)?$/i;

export interface InputFile {
  /** The path as the user gave it, or `stdin`. */
  name: string;
  /** Undefined for a pipe. */
  size: number | undefined;
  /** How much of `size` has been read. */
  readonly position: number;
  /** The bytes from the start. A `peek` keeps what it takes for the next reader, as a pipe cannot go back. */
  chunks(mode?: "peek"): AsyncIterable<Uint8Array>;
}

/** The files behind the arguments. A folder stands for its data files, in the order of their names. */
export async function inputFiles(paths: readonly string[]): Promise<InputFile[]> {
  const files: InputFile[] = [];
  for (const path of paths) {
    if (path === "-") {
      files.push({ name: "stdin", size: undefined, position: 0, chunks: peekable(() => process.stdin) });
      continue;
    }
    const status = await stat(path).catch((error: unknown) => Promise.reject(inFile(path, error)));
    if (!status.isDirectory()) files.push(diskFile(path, status.isFile() ? status.size : undefined));
    else {
      const found = await dataFiles(path);
      if (found.length === 0) {
        throw new InputError({
          file: path,
          cause: "the folder holds no data file.",
          remedy: "Name the file itself.",
        });
      }
      for (const name of found) files.push(diskFile(name, (await stat(name)).size));
    }
  }
  return files;
}

async function dataFiles(folder: string): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true })).filter(
    ({ name }) => !name.startsWith("."),
  );
  // The output of an export stands for its corrections; the rest of it is made from them.
  const corrections = entries.find(({ name }) => name === "trajectory_corrections.json");
  const found: string[][] = [];
  for (const entry of corrections ? [corrections] : entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    found.push(entry.isDirectory() ? await dataFiles(path) : DATA_FILE.test(entry.name) ? [path] : []);
  }
  return found.flat();
}

function diskFile(name: string, size: number | undefined): InputFile {
  let stream: ReturnType<typeof createReadStream> | undefined;
  return {
    name,
    size,
    get position() {
      return stream?.bytesRead ?? 0;
    },
    chunks: peekable(() => {
      stream = createReadStream(name, { highWaterMark: Math.min((size ?? 1 << 16) + 1, CHUNK_BYTES) });
      // An error reaches whoever reads the last stream.
      return /\.gz$/i.test(name) ? pipeline(stream, createGunzip({ chunkSize: 1 << 20 }), () => {}) : stream;
    }),
  };
}

function peekable(open: () => Readable): InputFile["chunks"] {
  let source: AsyncIterator<Uint8Array> | undefined;
  const peeked: Uint8Array[] = [];
  return async function* (mode) {
    source ??= open()[Symbol.asyncIterator]() as AsyncIterator<Uint8Array>;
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
    yield* TEXT_FILE.test(file.name) ? await textRecords(file.chunks(mode)) : readRecords(file.chunks(mode));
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

const READ_FAULTS: Record<string, [cause: string, remedy: string]> = {
  ENOENT: ["there is no such file or folder.", "Check the path."],
  EACCES: ["you may not read it.", "Check its permissions."],
  EISDIR: ["this is a folder.", "Name a file."],
  Z_BUF_ERROR: ["the gzip data ends too early.", "The file is cut off. Download or write it again."],
  Z_DATA_ERROR: ["this is not valid gzip data.", "If it is not compressed, take .gz out of its name."],
  ERR_ENCODING_INVALID_ENCODED_DATA: ["the text is not UTF-8.", "Save the file as UTF-8."],
};

/** An error from reading a file, with the file's name in its message. */
export function inFile(file: string, error: unknown): Error {
  if (error instanceof InputError) return new InputError({ file, ...error.problem });
  const fault = READ_FAULTS[(error as NodeJS.ErrnoException).code ?? ""];
  return fault ? new InputError({ file, cause: fault[0], remedy: fault[1] }) : (error as Error);
}
